"""Runs build-windows/fafnir.exe under Wine, beside the native program that FAFNIR names."""

import json
import os
import subprocess
import tempfile
import unittest
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXE = ROOT / "build-windows/fafnir.exe"


def run(*arguments, text="", program=("wine", EXE), status=0, cwd=None):
    done = subprocess.run(
        [*program, *arguments], input=text.encode(), capture_output=True, cwd=cwd, timeout=60
    )
    assert done.returncode == status, done.stderr
    return (done.stderr if status else done.stdout).decode()


def start(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen(["wine", EXE, *arguments], stdin=pipe, stdout=pipe, stderr=pipe)


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="părți de 囲碁 ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_it_needs_only_the_dlls_of_windows(self):
        headers = run("-p", EXE, program=["x86_64-w64-mingw32-objdump"]).lower().splitlines()
        needed = {line.split()[-1] for line in headers if "dll name" in line}
        self.assertEqual(needed, {"kernel32.dll", "msvcrt.dll", "shell32.dll", "ws2_32.dll"})
        names = zipfile.ZipFile(EXE.with_name("fafnir-windows.zip")).namelist()
        self.assertLessEqual(
            {"fafnir-windows/fafnir.exe", "fafnir-windows/docs/rules.md"}, set(names)
        )

    def test_the_signature_is_the_native_one(self):
        bench = ["bench", "--variant", "go", "--size", "9", "--seconds", "0.001", "--json"]
        native = json.loads(run(*bench, program=[os.environ["FAFNIR"]]))
        self.assertEqual(json.loads(run(*bench))["signature"], native["signature"])

    def test_gtp_has_no_carriage_return(self):
        self.assertEqual(run(text="1 name\r\nprotocol_version\n"), "=1 Fafnir\n\n= 2\n\n")

    def test_a_line_stops_analysis(self):
        with start("--size", "9", "--threads", "2") as engine:
            engine.stdin.write(b"lz-analyze b 5\n")
            engine.stdin.flush()
            next(line for line in engine.stdout if line.startswith(b"info move"))
            self.assertTrue(engine.communicate(b"name\n")[0].endswith(b"\n= Fafnir\n\n"))

    def test_a_record_in_another_encoding_is_reviewed_into_a_file_with_accents(self):
        game, out = self.folder / "o partidă.sgf", self.folder / "révisé.sgf"
        game.write_bytes("(;SZ[9]CA[Shift_JIS]PB[本因坊];B[ee];W[aa])".encode("shift_jis"))
        for _ in range(2):
            summary = run("review", on_drive(game), "--playouts", "8", "--out", on_drive(out))
        self.assertIn("本因坊", summary)
        self.assertIn("PB[本因坊]".encode(), out.read_bytes())
        self.assertNotIn(b"\r", out.read_bytes())
        self.assertIn("lipsă.sgf", run("review", "lipsă.sgf", status=2))

    def test_a_match_is_played_and_extended(self):
        engine = f'"{on_drive(EXE)}" --level 2'
        match = ["match", engine, engine, "--variant", "treasure", "--size", "9", "--json"]
        for games in (2, 4):
            summary = json.loads(run(*match, "--games", str(games), "--out", on_drive(self.folder)))
            self.assertEqual(summary["games"], games)
            self.assertLessEqual(set(summary["endings"]), {"treasure", "count", "resignation"})
        self.assertEqual(json.loads(run("merge", on_drive(self.folder), "--json"))["games"], 4)

    def test_self_play_writes_its_games(self):
        run(
            "selfplay",
            "--size",
            "7",
            "--games",
            "1",
            "--playouts",
            "2",
            "--seed",
            "1",
            cwd=self.folder,
        )
        self.assertEqual((self.folder / "selfplay/1-00001.fdata").read_bytes()[:8], b"FAFNIRTD")

    def test_setup_gives_windows_paths(self):
        text = run("setup", "gogui", "--log-file", "a log.txt", cwd=self.folder)
        self.assertIn(on_drive(EXE), text)
        self.assertIn(f'"{on_drive(self.folder / "a log.txt")}"', text)
        self.assertTrue((self.folder / "a log.txt").exists())

    def test_the_board_is_served(self):
        with start("play", "--port", "0", "--no-browser") as site:
            try:
                url = site.stdout.readline().decode().split()[4]
                request = urllib.request.Request(
                    url + "gtp", b"boardsize 9", {"Content-Type": "text/plain"}
                )
                with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                    request
                ) as reply:
                    self.assertEqual(json.load(reply), {"ok": True, "text": ""})
                self.assertIn("is in use", run("play", "--port", url.split(":")[2][:-1], status=2))
            finally:
                site.kill()


if __name__ == "__main__":
    unittest.main()
