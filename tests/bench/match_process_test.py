"""Tests of `fafnir match` and `fafnir merge` with real processes."""

import json
import os
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FAFNIR = os.environ["FAFNIR"]
GNU_GO = shutil.which("gnugo", path=os.environ["PATH"] + ":/usr/games")
FORMATS = Path(__file__).resolve().parents[1] / "formats"
STRONG = shlex.join([FAFNIR, "--level", "5"])
WEAK = shlex.join([FAFNIR, "--level", "1"])


def faulty(fault):
    return shlex.join([sys.executable, str(Path(__file__).with_name("faulty_engine.py")), fault])


class MatchTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def fafnir(self, *arguments):
        return subprocess.run(
            [FAFNIR, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=300
        )

    def summary(self, *arguments):
        done = self.fafnir(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def match(self, first, second, options):
        return self.summary("match", first, second, "--size", "9", *options.split())

    def games(self, name):
        lines = (self.folder / name / "games.jsonl").read_text().splitlines()
        return sorted(map(json.loads, lines), key=lambda game: game["game"])

    def test_every_kind_of_game_is_played_out_and_saved(self):
        for name, options in {
            "go": "--handicap 2 --rules aga",
            "treasure": "--treasures random:3",
            "balaur": "--eggs 1,3",
            "hoard": "--size 7x6 --treasures D4 --nests B2,F5,B5",
        }.items():
            with self.subTest(name):
                result = self.match(
                    STRONG, WEAK, f"--variant {name} {options} --games 2 --out {name}"
                )
                self.assertLessEqual(set(result["endings"]), {"count", "treasure", "resignation"})
                self.assertEqual([game["black"] for game in self.games(name)], ["first", "second"])
                self.assertIn(f"XV[{name}]", (self.folder / name / "0002.sgf").read_text())

    def test_a_fault_forfeits_one_game_and_the_match_goes_on(self):
        for fault, options, ending, reason in [
            ("illegal", "", "illegal move", "T19"),
            ("babble", "", "illegal move", "]hello"),
            ("error", "", "error", "refused 'genmove black'"),
            ("flood", "", "error", "over 1 MB"),
            ("crash", "", "crash", "ended"),
            ("hang", "--timeout 3", "hang", "no reply"),
            ("hang", "--time 2", "time", "clock"),
        ]:
            with self.subTest(fault):
                name = fault + ending[0]
                self.match(faulty(fault), WEAK, f"--games 2 --concurrency 1 --out {name} {options}")
                forfeited, resigned = self.games(name)
                self.assertEqual((forfeited["ending"], forfeited["winner"]), (ending, "second"))
                self.assertIn(reason, forfeited["reason"])
                self.assertEqual((resigned["ending"], resigned["result"]), ("resignation", "B+R"))

    def test_wrong_usage_changes_nothing(self):
        for arguments, cause in [
            (["match", WEAK], "two GTP commands"),
            (["match", WEAK, "no-such-engine"], "'no-such-engine' cannot play"),
            (["match", WEAK, f"{WEAK} --levle 3"], "says 'fafnir: unrecognised option"),
            (["match", WEAK, WEAK, "--shard", "3/2"], "--shard"),
            (["match", WEAK, WEAK, "--sprt", "5,0"], "--sprt"),
            (["match", WEAK, WEAK, "--seconds", "1"], "--seconds"),
            (["merge", "nowhere", "--out", "all"], "nowhere"),
            (["merge", "nowhere", "--size", "9"], "--size"),
        ]:
            with self.subTest(cause):
                done = self.fafnir(*arguments)
                self.assertEqual((done.returncode, done.stderr.count("\n")), (2, 1))
                self.assertIn(cause, done.stderr)
                self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_killed_match_resumes(self):
        command = [FAFNIR, "match", STRONG, WEAK, "--size", "9", "--games", "20"]
        saved = ""
        for _ in range(4):
            with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE) as match:
                for _ in range(4):
                    match.stderr.readline()
                match.kill()
            (journal,) = self.folder.glob("*/games.jsonl")
            self.assertTrue(journal.read_text().startswith(saved))
            saved = journal.read_text().rpartition("\n")[0]
        self.assertEqual(self.summary(*command[1:])["games"], 20)
        self.assertEqual([game["game"] for game in self.games(journal.parent)], [*range(1, 21)])

    def test_a_folder_resumes_under_its_own_terms(self):
        terms = "--variant hoard --komi 3 --eggs 3,2 --handicap 2 --time 60+5/2 --seed 4"
        self.match(WEAK, WEAK, f"{terms} --games 1 --out m")
        done = self.fafnir("match", WEAK, WEAK, "--games", "2", "--out", "m")
        self.assertIn("1 stored game taken up", done.stderr)
        self.assertRegex((self.folder / "m/0002.sgf").read_text(), r"(?s)SZ\[9]KM\[3].*XE\[3:2]")
        for option in ("--komi=4", "--variant=go", "--size=13"):
            done = self.fafnir("match", WEAK, WEAK, option, "--out", "m")
            self.assertIn(f"'{option[2:].partition('=')[0]}' differs", done.stderr)

    def test_a_version_1_folder_keeps_its_komi_and_layout(self):
        stored = json.loads((FORMATS / "match-v1/match.json").read_text())
        stored.update(engines=[WEAK, WEAK], komi=13.5, treasures="G6 C4")
        for name, options in [("named", "--out named"), ("match-0123abcd", "")]:
            for layout in ("", "--treasures random:1"):
                folder = shutil.copytree(FORMATS / "match-v1", self.folder / name)
                (folder / "match.json").write_text(json.dumps(stored))
                result = self.match(WEAK, WEAK, f"--variant hoard --games 3 {options} {layout}")
                self.assertEqual(result["games"], 3)
                self.assertRegex((folder / "0003.sgf").read_text(), r"(?s)KM\[13.5].*XT\[gd]\[cf]")
                shutil.rmtree(folder)

    def test_a_komi_that_was_given_makes_another_match(self):
        for komi in ("--komi 3", "", "--komi 3"):
            self.match(WEAK, WEAK, f"--games 1 {komi}")
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    def test_a_changed_engine_is_refused_by_name(self):
        shutil.copy(FAFNIR, self.folder / "copy")
        shutil.copy(FORMATS / "network-v1.fnet", self.folder / "net")
        (self.folder / "config").write_text("level = 1\nnetwork = net\n")
        (self.folder / "wrapper").write_text("exec ./copy --config config\n")
        command = ["match", WEAK, "sh wrapper 2> errors", "--size=5", "--games=2"]
        self.assertIn("0 stored games taken up", self.fafnir(*command).stderr)
        other_network = (FORMATS.parents[1] / "search/network/best.fnet").read_bytes()
        for name, part in [
            ("config",) * 2,
            ("net", "network"),
            ("copy", "program"),
            ("wrapper", "file 'wrapper'"),
        ]:
            file = self.folder / name
            before = file.read_bytes()
            file.write_bytes(other_network if name == "net" else before + b"\n")
            done = self.fafnir(*command)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(f"the second engine's {part} has changed", done.stderr)
            file.write_bytes(before)
        self.assertIn("2 stored games taken up", self.fafnir(*command).stderr)

    def test_closed_streams_do_not_spill_into_the_results(self):
        command = shlex.join([FAFNIR, "match", WEAK, WEAK, "--size=5", "--games=2", "--out=m"])
        done = subprocess.run(f"{command} <&- >&- 2>&-", shell=True, cwd=self.folder)
        self.assertEqual((done.returncode, len(self.games("m"))), (1, 2))

    def test_a_hung_engine_ends_with_its_referee(self):
        os.mkfifo(self.folder / "alive")
        command = [FAFNIR, "match", "exec sleep 300 3>alive", WEAK]
        for _ in range(30):  # Now and then the signal comes while the engine is being started.
            with (
                subprocess.Popen(command, cwd=self.folder) as match,
                open(self.folder / "alive") as alive,
            ):
                match.terminate()
                self.assertTrue(select.select([alive], [], [], 100)[0])

    def test_the_sprt_stops_a_match_early(self):
        result = self.match(faulty("error"), WEAK, "--games 100 --sprt 0,191 --concurrency 1")
        self.assertEqual((result["games"], result["sprt"]["accepted"]), (6, "low"))

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_shards_run_by_gnu_parallel_merge_into_one_match(self):
        match = [FAFNIR, "match", STRONG, WEAK, "--size", "9", "--games", "10"]
        shards = ["--shard", "{}/3", "--out", "part{}", ":::", "1", "2", "3"]
        subprocess.run(
            ["parallel", "--quote", *match, *shards],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        self.assertEqual([game["game"] for game in self.games("part1")], [1, 2, 7, 8])
        for _ in range(2):
            merged = self.summary("merge", "part1", "part2", "part3", "part1", "--out", "all")
            self.assertEqual([game["game"] for game in self.games("all")], [*range(1, 11)])
        self.assertEqual(len(list(self.folder.glob("all/*.sgf"))), 10)
        self.assertEqual(self.summary(*match[1:], "--out", "all")["wins"], merged["wins"])

        self.assertIn("Missing shards: 2/3.", self.fafnir("merge", "part1", "part3").stderr)
        self.match(STRONG, WEAK, "--games 1 --seed 1 --out other")
        self.assertIn("'seed' differs", self.fafnir("merge", "all", "other").stderr)

    @unittest.skipUnless(GNU_GO, "needs GNU Go")
    def test_gnu_go_is_kept_to_legal_moves_in_balaur(self):
        gnu_go = f"{GNU_GO} --mode gtp --level 1"
        result = self.match(STRONG, gnu_go, "--variant balaur --games 2")
        self.assertLessEqual(set(result["endings"]), {"count", "resignation"})


if __name__ == "__main__":
    unittest.main()
