#!/usr/bin/env python3
"""Has `fafnir match` play fast games of every kind, to find what goes wrong only rarely.

A fault is a forfeit or an endless game. Long-lived engines then open each game, where it is a fault
to count it otherwise than the referee, to save it otherwise than it was, or to pass the limit on
memory or keep growing.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from gtp_client import Engine

VARIANTS = ["go", "treasure", "balaur", "hoard"]
RULES = ["japanese", "chinese", "aga", "new-zealand", "tromp-taylor"]
EFFORTS = [
    "--evaluator playouts --playouts 64 --threads 1",
    "--evaluator playouts --playouts 128 --threads 2 --no-resign",
    "--evaluator network --playouts 8 --threads 1 --no-resign --vary 20",
    "--evaluator network --playouts 12 --threads 4",
    "--evaluator uct --playouts 64 --threads 3",
    "--evaluator auto --seconds 0.001 --threads 2 --ponder",
    "--level 1",
]
SOUND_ENDINGS = {"count", "treasure", "resignation"}
MEGABYTES = 20
MOST_GROWTH = 1.0


@dataclass
class Reader:
    """An engine that opens one game after another."""

    command: str
    engine: Engine
    # In megabytes, after each of its games.
    memory: list[float] = field(default_factory=list)

    def megabytes(self, name: str) -> float:
        status = Path(f"/proc/{self.engine.pid}/status").read_text()
        return int(re.findall(rf"{name}:\s*(\d+)", status)[0]) / 1024

    def growth(self) -> float:
        """The second half's peak over the first's, by when the tree has reached its size."""
        half = len(self.memory) // 2
        return max(self.memory[half:]) - max(self.memory[:half]) if half >= 100 else 0

    def fault_in(self, file: Path, game: dict[str, str]) -> str | None:
        ask = self.engine.ask
        ask(f"loadsgf {file}")
        if game["ending"] != "resignation" and ask("final_score") != game["result"]:
            return "another score"
        saved, board = ask("printsgf"), ask("showboard")
        ask(f"fafnir-readsgf {quote(saved)}")
        if ask("showboard") != board:
            return "saved otherwise"
        ask("genmove b")
        ask("stop")
        self.memory.append(self.megabytes("VmRSS"))
        return None


def draw_size(dice: random.Random, largest: int) -> tuple[int, int]:
    """Any size may come, but small ones mostly do."""
    sides = range(2, largest + 1)
    weights = [(4 if side in (9, 13, 19) else 1) / (side + 2) ** 1.5 for side in sides]
    width, other = dice.choices(sides, weights, k=2)
    return width, other if dice.random() < 0.2 else width


def draw_game(dice: random.Random, variant: str, largest: int) -> list[str]:
    width, height = draw_size(dice, largest)
    points = [f"{x}{y + 1}" for x in "ABCDEFGHJKLMNOPQRST"[:width] for y in range(height)]
    is_standard = width == height and width in (9, 13, 19) and dice.random() < 0.7
    options = [f"--variant={variant}", f"--size={width}x{height}", f"--rules={dice.choice(RULES)}"]
    options.append(f"--komi={dice.randint(-4, 20) / 2}")
    if variant in ("treasure", "hoard") and not is_standard:
        treasures = dice.sample(points, dice.randint(1, 1 + len(points) // 30))
        options.append(f"--treasures={','.join(treasures)}")
    if variant in ("balaur", "hoard") and not is_standard:
        options += [f"--{c}-nests={','.join(dice.sample(points, 3))}" for c in ("black", "white")]
        options.append(f"--eggs={dice.randint(1, 4)},{dice.randint(1, 4)}")
    if is_standard and dice.random() < 0.15:
        options.append(f"--handicap={dice.randint(2, 3)}")
    return options


def play(match: list[str], dice: random.Random, variant: str, largest: int) -> None:
    """A layout that the rules refuse is drawn again."""
    while True:
        game = draw_game(dice, variant, largest)
        done = subprocess.run([*match, *game], capture_output=True, text=True)
        if done.returncode == 0:
            return
        if not re.search("no neighbour|no free nest", done.stderr):
            raise SystemExit(f"FAULT: {shlex.join(game)}: {done.stderr}")


def soak(readers: list[Reader], options: argparse.Namespace) -> Counter[str]:
    endings: Counter[str] = Counter()
    dice = random.Random(options.seed)
    for number in range(options.games):
        first, second = dice.sample(readers, 2)
        with tempfile.TemporaryDirectory() as folder:
            match = [options.program, "match", first.command, second.command, "--games=1"]
            match += ["--opening-moves=0", f"--out={folder}"]
            play(match, dice, VARIANTS[number % len(VARIANTS)], options.largest)
            game, file = (
                json.loads(Path(folder, "games.jsonl").read_text()),
                Path(folder, "0001.sgf"),
            )
            fault = (
                first.fault_in(file, game) if game["ending"] in SOUND_ENDINGS else game["reason"]
            )
            endings["FAULT" if fault else game["ending"]] += 1
            if fault:
                print(f"game {number}: {fault}\n{file.read_text()}", flush=True)
        if sys.stderr.isatty():
            print(f"{number + 1} games", end="\r", file=sys.stderr)
    return endings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="such as build/fafnir")
    parser.add_argument("--games", type=int, default=2000, help="default 2000")
    parser.add_argument("--largest", type=int, default=19, choices=range(2, 20), metavar="SIDE")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    common = f"{shlex.quote(options.program)} --memory {MEGABYTES} --seed {options.seed}"
    with ExitStack() as stack:
        commands = [f"{common} {effort}" for effort in EFFORTS]
        readers = [Reader(command, stack.enter_context(Engine(command))) for command in commands]
        endings = soak(readers, options)
        for effort, reader in zip(EFFORTS, readers):
            peak, growth = reader.megabytes("VmHWM"), reader.growth()
            print(f"peak {peak:.1f} MB, growth {growth:+.1f} MB: {effort}")
            if peak > MEGABYTES or growth > MOST_GROWTH:
                endings["FAULT"] += 1
    print(", ".join(f"{count} {ending}" for ending, count in sorted(endings.items())))
    return int("FAULT" in endings)


if __name__ == "__main__":
    sys.exit(main())
