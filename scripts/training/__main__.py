"""Trains Fafnir's network by self-play and from a teacher. Run it again to go on."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from .engine import Engine
from .launch import ROOT, core_count, launch, positive
from .model import MOST_BLOCKS
from .run import Run

GAME_OPTIONS = "variant size komi rules handicap treasures eggs nests black-nests white-nests"


def shape(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)x(\d+)", text)
    blocks, channels = map(int, found.groups()) if found else (0, 0)
    if not 1 <= blocks <= MOST_BLOCKS or channels not in range(32, 257, 32):
        raise argparse.ArgumentTypeError(
            f"write 1 to {MOST_BLOCKS} blocks and a multiple of 32 channels up to 256, as in 5x32"
        )
    return blocks, channels


def read_settings() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/train", description=__doc__, allow_abbrev=False)
    count, amount = positive(int), positive(float)
    add = parser.add_argument
    add("folder", type=Path, help="where the run keeps its data and networks")
    add("--start", type=Path, default=ROOT / "search/network/best.npz", metavar="CHECKPOINT",
        help="what a new run starts from; default: the built-in network")  # fmt: skip
    start = parser.add_mutually_exclusive_group().add_argument
    start("--fresh", type=shape, metavar="5x32", help="start from random blocks x channels instead")
    start("--blocks", type=count, metavar="N", help="first deepen the start to so many blocks")
    add("--channels", type=count, metavar="N", help="first widen the start to so many channels")
    add("--teacher", type=Path, metavar="FILE", help="a KataGo network that labels positions")
    numbers: list[tuple[str, Callable[[str], float], float, str]] = [
        ("core-hours", amount, 1, "stop after so much more work"),
        ("generations", count, math.inf, "or after so many more generations"),
        ("games", count, 400, "of self-play in a generation"),
        ("playouts", count, 32, "evaluations for a recorded move of self-play"),
        ("teacher-games", amount, 0.8, "games of Go for the teacher, to each of self-play"),
        ("window", count, 20, "the generations whose games are learnt from"),
        ("reuse", amount, 3, "how often a position is learnt from"),
        ("rate", amount, 0.001, "the learning rate"),
        ("match-every", count, 10, "generations between matches against the best network"),
        ("match-games", count, 120, "the games of such a match"),
        ("threads", count, core_count(), "for games and learning alike"),
        ("seed", count, 1, "for the games and the first weights"),
    ]
    for name, kind, default, text in numbers:
        add(f"--{name}", type=kind, default=default, metavar="N", help=f"{text}; default {default}")
    add("--last-rate", type=amount, metavar="N",
        help="what the rate falls to by the time that the run stops")  # fmt: skip
    add("--match-size", type=count, nargs="+", default=[9, 13, 19], metavar="N",
        help="the boards of a match, unless --size is given; default 9 13 19")  # fmt: skip
    add("--sizes", metavar="LIST", help="as for fafnir selfplay")
    add("--playouts-by-size", metavar="LIST", help="likewise, as in 9:96,13:56")
    add("--variants", metavar="LIST", help="likewise, as in balaur:2,hoard:1")
    add("--engine", type=Path, default=ROOT / "build/fafnir", metavar="FILE", help="the program")
    game = parser.add_argument_group("the game, as for fafnir; what is not given varies")
    for name in GAME_OPTIONS.split():
        game.add_argument(f"--{name}", dest=name, metavar="VALUE")
    return parser.parse_args()


def progress_line(entry: dict[str, Any]) -> str:
    losses = ", ".join(f"{name} {loss:.3f}" for name, loss in entry["losses"].items())
    line = "generation {generation}, {core_hours:.2f} core-hours: {positions} positions"
    if "elo" in entry:
        line += "; won {match[0]:g} of {match[1]} against the best, Elo {elo:.0f}"
        line += "; solved {gate[0]} problems to its {gate[1]}"
    return f"{line.format(**entry)}; losses: {losses}"


def train() -> None:
    settings = read_settings()
    torch.set_num_threads(settings.threads)
    given = {name: vars(settings)[name] for name in GAME_OPTIONS.split()}
    game = {name: value for name, value in given.items() if value is not None}
    run = Run(settings, Engine(settings.engine, settings.threads, game, settings.variants))
    print(f"Learning on {run.device}, from generation {len(run.history)}.", flush=True)
    for entry in run.generations():
        print(progress_line(entry), flush=True)
    print(f"Play with --network {settings.folder / 'best.fnet'}")


if __name__ == "__main__":
    launch(train, "scripts/train")
