#!/usr/bin/env python3
"""Plays fast games of every kind on long-lived engines, to find what goes wrong only rarely.

A fault is a crash, a hang, an illegal move, an endless game, a disagreement on the score, a saved
game that does not load back the same, or memory that passes its limit or keeps growing.
"""

from __future__ import annotations

import argparse
import random
import re
import shlex
import signal
import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from gtp_client import Engine, GtpError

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
MEGABYTES = 20
MOST_GROWTH = 1.0
MOST_MOVES_PER_POINT = 5
SECONDS_FOR_A_GAME = 600


@dataclass
class Player:
    effort: str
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


def draw_size(dice: random.Random, largest: int) -> tuple[int, int]:
    """Any size may come, but small ones mostly do."""
    sides = range(2, largest + 1)
    weights = [(4 if side in (9, 13, 19) else 1) / (side + 2) ** 1.5 for side in sides]
    width, other = dice.choices(sides, weights, k=2)
    return width, other if dice.random() < 0.2 else width


def draw_set_up(dice: random.Random, variant: str, width: int, height: int) -> list[str]:
    points = [f"{x}{y + 1}" for x in "ABCDEFGHJKLMNOPQRST"[:width] for y in range(height)]
    is_standard = width == height and width in (9, 13, 19) and dice.random() < 0.7
    commands = ["fafnir-variant go", "boardsize 19", f"fafnir-variant {variant}"]
    if variant in ("treasure", "hoard") and not is_standard:
        treasures = dice.sample(points, dice.randint(1, 1 + len(points) // 30))
        commands.append(f"fafnir-treasures {' '.join(treasures)}")
    if variant in ("balaur", "hoard") and not is_standard:
        for color in "bw":
            commands.append(f"fafnir-nests {color} {' '.join(dice.sample(points, 3))}")
            commands.append(f"fafnir-eggs {color} {dice.randint(1, 4)}")
    commands += [f"rectangular_boardsize {width} {height}", f"fafnir-rules {dice.choice(RULES)}"]
    commands.append(f"komi {dice.randint(-4, 20) / 2}")
    if is_standard and dice.random() < 0.15:
        commands.append(f"fixed_handicap {dice.randint(2, 3)}")
    return commands


def set_up(engines: list[Engine], dice: random.Random, variant: str, largest: int) -> int:
    """Returns the board's area. A layout that the rules refuse is drawn again."""
    while True:
        width, height = draw_size(dice, largest)
        try:
            for command in draw_set_up(dice, variant, width, height):
                for engine in engines:
                    engine.ask(command)
            return width * height
        except GtpError as error:
            if not re.search("no neighbour|no free nest|unacceptable size", str(error)):
                raise


def play_out(engines: list[Engine], area: int) -> str:
    """The other engine checks each move."""
    first = int(engines[0].ask("list_stones black") != "")
    for turn in range(first, first + MOST_MOVES_PER_POINT * area + 50):
        mover, other, color = engines[turn % 2], engines[1 - turn % 2], "bw"[turn % 2]
        move = mover.ask(f"genmove {color}")
        if move == "resign":
            return "resignation"
        other.ask(f"play {color} {move}")
        if (state := other.ask("fafnir-result")) != "playing":
            if mover.ask("final_score") != other.ask("final_score"):
                raise GtpError("disagreement on the score")
            return "count" if state == "counting" else "treasure"
    raise GtpError("endless game")


def check_saving(engine: Engine) -> None:
    saved, board = engine.ask("printsgf"), engine.ask("showboard")
    engine.ask(f"fafnir-readsgf {quote(saved)}")
    if engine.ask("showboard") != board:
        raise GtpError("the saved game differs")


def give_up(*_: object) -> None:
    raise SystemExit("FAULT: an engine hangs")


def soak(players: list[Player], options: argparse.Namespace) -> Counter[str]:
    endings: Counter[str] = Counter()
    dice = random.Random(options.seed)
    for number in range(options.games):
        signal.alarm(SECONDS_FOR_A_GAME)
        pair = dice.sample(players, 2)
        engines = [player.engine for player in pair]
        try:
            area = set_up(engines, dice, VARIANTS[number % len(VARIANTS)], options.largest)
            endings[play_out(engines, area)] += 1
            check_saving(engines[0])
        except GtpError as fault:
            endings["FAULT"] += 1
            print(f"game {number}, {[player.effort for player in pair]}: {fault}", flush=True)
            print(engines[0].ask("printsgf"), flush=True)
        for player in pair:
            player.engine.ask("clear_board")  # Which ends any pondering.
            player.memory.append(player.megabytes("VmRSS"))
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

    signal.signal(signal.SIGALRM, give_up)
    command = f"{shlex.quote(options.program)} --memory {MEGABYTES} --seed {options.seed}"
    with ExitStack() as stack:
        players = [Player(e, stack.enter_context(Engine(f"{command} {e}"))) for e in EFFORTS]
        endings = soak(players, options)
        for player in players:
            peak, growth = player.megabytes("VmHWM"), player.growth()
            print(f"peak {peak:.1f} MB, growth {growth:+.1f} MB: {player.effort}")
            if peak > MEGABYTES or growth > MOST_GROWTH:
                endings["FAULT"] += 1
    print(", ".join(f"{count} {ending}" for ending, count in sorted(endings.items())))
    return int("FAULT" in endings)


if __name__ == "__main__":
    sys.exit(main())
