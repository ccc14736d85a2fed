"""Tests of what `cmake --install` and the Debian packages deliver."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
import urllib.request
from pathlib import Path

BUILD = Path(os.environ["FAFNIR"]).parent


def run(*words, **options):
    return subprocess.run(
        words, check=True, stdout=subprocess.PIPE, text=True, timeout=400, **options
    ).stdout


class Installed:
    """The checks that every way of installing must pass. `install` returns the prefix."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="fafnir install "))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.prefix = cls.install()
        cls.program = cls.prefix / "bin/fafnir"

    def test_it_plays_every_variant(self):
        for variant in ("go", "treasure", "balaur", "hoard"):
            options = f"--variant {variant} --size 9 --level 1 --log-level off".split()
            reply = run(self.program, *options, input="genmove b\n", cwd=self.folder)
            self.assertRegex(reply, r"^= [A-J][1-9]\n")

    def test_it_serves_the_board(self):
        command = [self.program, "play", "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self.folder) as site:
            try:
                url = re.search(r"http:\S+", site.stdout.readline())[0]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(url) as page:
                    self.assertIn(b'id="board"', page.read())
            finally:
                site.kill()

    def test_the_example_builds_against_the_libraries(self):
        source = self.prefix / "share/doc/fafnir/docs/example"
        build = self.folder / "example"
        run("cmake", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", build)
        self.assertEqual(run(build / "best_move"), "D5\n")


class CMakeInstallTest(Installed, unittest.TestCase):
    @classmethod
    def install(cls):
        run("cmake", "--install", BUILD, "--prefix", cls.folder / "prefix")
        return cls.folder / "prefix"

    def complete(self, line):
        words = line.split(" ")
        script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))'
        script += '; _fafnir "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
        completion = self.prefix / "share/bash-completion/completions/fafnir"
        return run("bash", "-c", script, "bash", completion, self.program, *words).split()

    def test_completion(self):
        self.assertEqual(self.complete("m"), ["match", "merge"])
        self.assertEqual(self.complete("play --po"), ["--port", "--ponder"])
        self.assertEqual(self.complete("--po"), ["--ponder"])
        self.assertEqual(self.complete("--size 9 --variant b"), ["balaur"])
        self.assertEqual(self.complete("setup "), ["gogui", "sabaki"])

    def test_the_man_page_has_exactly_the_options(self):
        page = (self.prefix / "share/man/man6/fafnir.6").read_text().replace("\\-", "-")
        options = {word for name in self.complete("") for word in self.complete(f"{name} --")}
        self.assertEqual(set(re.findall(r'^\.BI? "?(--[a-z-]+)', page, re.M)), options)


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's tools")
class PackageTest(Installed, unittest.TestCase):
    @classmethod
    def install(cls):
        run("cpack", "-B", cls.folder, cwd=BUILD)
        for package in cls.folder.glob("*.deb"):
            run("dpkg-deb", "--extract", package, cls.folder / "root")
        return cls.folder / "root/usr"

    def test_the_program_names_its_libraries(self):
        (package,) = self.folder.glob("fafnir_*.deb")
        self.assertIn("libcpp-httplib", run("dpkg-deb", "--field", package, "Depends"))


if __name__ == "__main__":
    unittest.main()
