"""Every kind of write meets a disk that fills up, and a kill at each of its system calls. Nothing
that was there may be lost, and the same command must then finish the job."""

import itertools
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FAFNIR = shlex.quote(os.environ["FAFNIR"])
SCRIPTS = Path(__file__).resolve().parents[1] / "scripts"
RESIGNER = shlex.quote("while read -r line; do printf '= resign\\n\\n'; done")
MATCH = f"{FAFNIR} match {RESIGNER} {RESIGNER} --size 9 --concurrency 1"
SELFPLAY = f"{FAFNIR} selfplay --variant go --size 3 --playouts 2 --threads 1 --games 30"
PAGE = 4096


def training_write(count):
    code = "from training.files import *; replace_file(Path('checkpoint.npz'), b'x' * %d)"
    return shlex.join([sys.executable, "-B", "-c", code % count])


# A command that makes something to lose, one that writes over or beside it, and its input.
WRITERS = {
    "printsgf": ("echo old > game.sgf", FAFNIR, "play b D4\nprintsgf game.sgf\n"),
    "a new match": ("echo old > other", f"{MATCH} --games 1 --out m", ""),
    "a longer match": (f"{MATCH} --games 23 --out m", f"{MATCH} --games 26 --out m", ""),
    "merge": (
        f"{MATCH} --games 2 --out m && {MATCH} --games 4 --out part",
        f"{FAFNIR} merge part --out m",
        "",
    ),
    "selfplay": (f"{SELFPLAY} --seed 1", f"{SELFPLAY} --seed 2", ""),
    "training": (training_write(10), training_write(3 * PAGE), ""),
}


def works(command):
    return subprocess.run(command, shell=True, capture_output=True).returncode == 0


def shell(command, folder, text=""):
    environment = {**os.environ, "PYTHONPATH": str(SCRIPTS)}
    return subprocess.run(
        command, shell=True, cwd=folder, env=environment, input=text, capture_output=True, text=True
    )


def contents(folder):
    """Without the drafts that a kill leaves, and a game's times."""
    files = {}
    for path in filter(Path.is_file, folder.rglob("[!.]*")):
        files[path.relative_to(folder)] = (
            [json.loads(line)["game"] for line in path.read_text().splitlines()]
            if path.name == "games.jsonl"
            else path.read_bytes()
        )
    return files


class DurabilityTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.before, self.after = self.folder / "before", self.folder / "after"

    def prepare(self, first):
        for folder in (self.before, self.after):
            shutil.rmtree(folder, ignore_errors=True)
        self.before.mkdir()
        self.assertEqual(shell(first, self.before).returncode, 0)

    def afresh(self):
        shutil.rmtree(self.after, ignore_errors=True)
        return shutil.copytree(self.before, self.after)

    def finished(self, folder, command, text):
        done = shell(command, folder, text)
        self.assertEqual(done.returncode, 0, done.stderr)
        return contents(folder)

    def check_recovery(self, command, text, wanted):
        old, left = contents(self.before), contents(self.after)
        self.assertLessEqual(old.keys(), left.keys())
        for name, found in left.items():
            if name.name == "games.jsonl":
                self.assertEqual(found, wanted[name][: max(len(found), len(old.get(name, [])))])
            else:
                self.assertIn(found, [old.get(name), wanted[name]], name)
        self.assertEqual(self.finished(self.after, command, text), wanted)

    def on_a_small_disk(self, command, text, free_pages):
        """Leaves the disk's files in `after`."""
        script = f"""
            mount -t tmpfs -o size=1m disk ../disk && cp -a . ../disk && cd ../disk || exit 99
            head -c {free_pages * PAGE} /dev/zero > .room; cat /dev/zero > .ballast 2> /dev/null
            rm .room; {command}; status=$?
            rm .ballast; find ../after -mindepth 1 -delete; cp -a . ../after; exit $status"""
        (self.folder / "disk").mkdir(exist_ok=True)
        return shell(f"unshare -rm sh -c {shlex.quote(script)}", self.afresh(), text)

    @unittest.skipUnless(works("unshare -rm mount -t tmpfs disk /tmp"), "needs user namespaces")
    def test_a_full_disk(self):
        for name, (first, command, text) in WRITERS.items():
            with self.subTest(name):
                self.prepare(first)
                wanted = self.finished(self.afresh(), command, text)
                for free_pages in range(20):
                    done = self.on_a_small_disk(command, text, free_pages)
                    if "No space left" not in done.stdout + done.stderr:
                        break
                    self.assertEqual(done.returncode, 0 if text else 1)
                    self.assertEqual(list(self.after.rglob("*.tmp")), [])
                    self.check_recovery(command, text, wanted)
                self.assertGreater(free_pages, 0)
                self.assertEqual(contents(self.after), wanted)

    @unittest.skipUnless(works("unshare -rm mount -t tmpfs disk /tmp"), "needs user namespaces")
    def test_a_log_on_a_full_disk_stops_nothing(self):
        self.prepare(f"yes | head -c {PAGE} > log")
        done = self.on_a_small_disk(f"{FAFNIR} --log-file log --log-level debug", "name\n", 0)
        self.assertEqual((done.returncode, done.stdout), (0, "= Fafnir\n\n"))
        self.assertEqual(contents(self.after), contents(self.before))

    @unittest.skipUnless(works("strace true"), "needs strace")
    def test_a_kill_at_each_step(self):
        for name, (first, command, text) in WRITERS.items():
            self.prepare(first)
            wanted = self.finished(self.afresh(), command, text)
            for calls in ["write", "fsync", "/^rename"]:
                with self.subTest(name, calls=calls):
                    for nth in itertools.count(1):
                        killer = f"strace -f -b execve -e inject={calls}:signal=KILL:when={nth}"
                        if shell(f"{killer} {command}", self.afresh(), text).returncode == 0:
                            break
                        self.check_recovery(command, text, wanted)
                    self.assertGreater(nth, 1)

    def test_a_file_size_limit(self):
        self.prepare("echo old > game.sgf")
        done = shell(f"ulimit -f 0; {FAFNIR}", self.afresh(), "printsgf game.sgf\n")
        self.assertRegex(done.stdout, r"^\? cannot write")
        self.assertEqual([path.read_text() for path in self.after.iterdir()], ["old\n"])


if __name__ == "__main__":
    unittest.main()
