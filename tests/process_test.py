"""Tests of the program as a process: exit status, pipes, limits and old processors."""

import json
import os
import platform
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts/measure"))

from gtp_client import Engine  # noqa: E402

FAFNIR = os.environ["FAFNIR"]
GNU_GO = shutil.which("gnugo", path=os.environ["PATH"] + ":/usr/games")
QEMU = shutil.which("qemu-x86_64") if platform.machine() == "x86_64" else None
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def run(arguments, commands="", program=(FAFNIR,), **options):
    return subprocess.run(
        [*program, *arguments.split()],
        input=commands,
        capture_output=True,
        text=True,
        timeout=200,
        **options,
    )


class ReviewTest(unittest.TestCase):
    GAME = "(;SZ[9]XF[1]XV[treasure]AB[cd][cf][be]PL[B]C[Mine.];B[aa]C[Oh.];W[de])"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.game = self.folder / "game.sgf"
        self.game.write_text(self.GAME)

    def test_faults_are_listed_and_written_into_a_copy(self):
        done = run(f"review {self.game} --out {self.folder}/out.sgf")
        self.assertRegex(done.stdout, r"Black:\n +1 A9 +Missed a treasure.* Better: D5\.")
        self.assertIn("2/2 moves", done.stderr)
        written = (self.folder / "out.sgf").read_text()
        self.assertIn("C[Oh.\nFafnir: missed a treasure.", written)
        self.assertIn("(;B[de]C[Fafnir's choice.])", written)
        self.assertEqual(self.game.read_text(), self.GAME)

    def test_json_has_every_move_of_every_file(self):
        results = json.loads(run(f"review {self.game} {self.game} --json --playouts 20").stdout)
        self.assertEqual([len(result["moves"]) for result in results], [2, 2])

    def test_a_bad_further_game_is_refused_before_any_search(self):
        self.game.write_text(self.GAME + "(;SZ[9];B[aa];W[aa])")
        done = run(f"review {self.game}")
        self.assertRegex(done.stderr, r"^[^\n]*game 2: .*move 2 is illegal[^\n]*\n$")

    def test_the_input_is_never_written_over(self):
        (self.folder / "link.sgf").symlink_to(self.game)
        done = run(f"review {self.game} --out {self.folder}/link.sgf")
        self.assertIn("would write over", done.stderr)
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual(self.game.read_text(), self.GAME)


class CommandLineTest(unittest.TestCase):
    def test_wrong_usage_is_one_line_and_status_2(self):
        for arguments, cause in [
            ("--size 1", "--size"),
            ("--bogus", "--bogus"),
            ("dance", "dance"),
            ("bench nothing", "nothing"),
            ("--log-file --ponder", "--log-file needs a value"),
            ("--gtp-name= --ponder", "--gtp-name needs a value"),
            ("--size", "--size needs a value"),
            ("setup", "gogui or sabaki"),
            ("--config /no/such/file", "/no/such/file"),
            ("--log-level loud", "loud"),
        ]:
            with self.subTest(arguments):
                done = run(arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertEqual(done.stderr.count("\n"), 1)
                self.assertIn(cause, done.stderr)

    def test_help_and_version(self):
        self.assertIn("--policy", run("bench --help").stdout)
        self.assertIn("fafnir setup", run("--help").stdout)
        self.assertRegex(run("--version --isa portable").stdout, r"^Fafnir [\d.]+ \(portable\)\n$")

    def test_bench_prints_json(self):
        result = json.loads(run("bench playouts --size 9 --seconds 0.01 --json").stdout)
        self.assertGreater(result["playouts_per_second"], 0)
        self.assertAlmostEqual(result["moves_per_playout"], 111, delta=10)
        self.assertLessEqual({"black_win_rate", "isa"}, set(result))

    def test_bench_plays_with_the_handicap(self):
        result = json.loads(
            run("bench playouts --size 9 --handicap 9 --seconds 0.01 --json").stdout
        )
        self.assertGreater(result["black_win_rate"], 0.7)

    def test_setup_gives_files_their_whole_paths(self):
        formats = Path(__file__).resolve().with_name("formats")
        done = run("setup gogui --network network-v1.fnet", cwd=formats)
        self.assertIn(str(formats / "network-v1.fnet"), done.stdout)

    def test_logs_go_to_the_file_and_never_to_stdout(self):
        with tempfile.TemporaryDirectory() as folder:
            done = run(f"--log-level debug --log-file {folder}/log", "name\n")
            self.assertEqual((done.stdout, done.stderr), ("= Fafnir\n\n", ""))
            self.assertIn("<< name", Path(folder, "log").read_text())

    @unittest.skipUnless(QEMU, "needs qemu-user on x86-64")
    def test_a_processor_without_avx_plays_the_same(self):
        old = (QEMU, "-cpu", "qemu64", FAFNIR)
        game = "--variant hoard --size 9 --threads 1 --seed 1 --playouts 200", "genmove b\n" * 3
        self.assertIn("portable", run("--version", program=old).stdout)
        self.assertEqual(run("--isa avx2", program=old).returncode, 2)
        self.assertEqual(run(*game, program=old).stdout, run(*game).stdout)


class PipeTest(unittest.TestCase):
    def test_end_of_input_ends_analysis_and_pondering(self):
        self.assertEqual(run("--ponder --playouts 50", "genmove b\n").returncode, 0)
        self.assertEqual(run("", "lz-analyze 1\n").returncode, 0)

    def test_a_closed_stdout_ends_the_engine(self):
        with subprocess.Popen([FAFNIR], bufsize=0, **PIPES) as engine:
            engine.stdin.write(b"kata-analyze 1\n")
            engine.stdout.readline()
            engine.stdout.close()
            self.assertEqual(engine.wait(timeout=60), 0)

    def test_an_unread_stderr_does_not_hang_it(self):
        with subprocess.Popen([FAFNIR, "--size", "9"], bufsize=0, **PIPES) as engine:
            engine.stdin.write(b"play b T19\n" * 3000 + b"quit\n")
            self.assertEqual(engine.wait(timeout=60), 0)
            self.assertEqual(engine.stdout.read().count(b"? illegal move"), 3000)


class LimitTest(unittest.TestCase):
    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc")
    def test_memory_stays_inside_the_limit(self):
        command = [FAFNIR, "--size", "9", "--memory", "20", "--playouts", "100000"]
        with subprocess.Popen(command, bufsize=0, **PIPES) as engine:
            engine.stdin.write(b"genmove b\n")
            engine.stdout.readline()
            status = Path(f"/proc/{engine.pid}/status").read_text()
            self.assertIn(b"100000 playouts", engine.stderr.readline())
        self.assertLess(int(re.search(r"VmHWM:\s*(\d+)", status)[1]), 20 * 1024)

    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc")
    def test_a_long_game_stays_inside_the_limit(self):
        options = "--variant balaur --eggs 300 --memory 32 --evaluator playouts --playouts 100000"
        dice = random.Random(1)
        with Engine(f"{shlex.quote(FAFNIR)} {options} --size 9 --no-resign") as engine:
            engine.ask("reg_genmove b")
            for color in "bw" * 5000:
                legal = engine.ask(f"all_legal {color}").split()
                engine.ask(f"play {color} {dice.choice(legal or ['pass'])}")
            for command in ["reg_genmove b", "printsgf", "fafnir-state", "gogui-setup_player w"]:
                engine.ask(command)
            status = Path(f"/proc/{engine.pid}/status").read_text()
        self.assertLess(int(re.search(r"VmHWM:\s*(\d+)", status)[1]), 32 * 1024)


@unittest.skipUnless(GNU_GO, "needs GNU Go")
class GnuGoTest(unittest.TestCase):
    def test_gnu_go_opens_a_saved_game_of_each_variant(self):
        for variant in ["go", "treasure", "balaur", "hoard"]:
            with self.subTest(variant), tempfile.TemporaryDirectory() as folder:
                moves = "genmove b\ngenmove w\n" * 2
                ours = run(
                    f"--variant {variant} --size 9 --playouts 50 --seed 1 --threads 1",
                    f"{moves}printsgf {folder}/g.sgf\nlist_stones white\n",
                )
                theirs = run(
                    "--mode gtp", f"loadsgf {folder}/g.sgf\nlist_stones white\n", program=(GNU_GO,)
                )
                self.assertEqual(theirs.stdout.split("=")[-1], ours.stdout.split("=")[-1])


if __name__ == "__main__":
    unittest.main()
