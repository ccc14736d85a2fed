#!/usr/bin/env python3
"""Measures Fafnir's playouts a second beside libego's and Pachi's. Each figure is a median."""

from __future__ import annotations

import argparse
import json
import re
import shlex
import subprocess
from collections.abc import Callable
from functools import partial
from statistics import median

SIZES = (9, 13, 19)
VARIANTS = ("treasure", "balaur", "hoard")
OTHER_ISAS = ("avx2", "portable")


def output_of(command: str, commands: str = "") -> str:
    done = subprocess.run(
        shlex.split(command), input=commands, capture_output=True, text=True, check=True
    )
    return done.stdout + done.stderr


def libego_speed(command: str, size: int) -> float:
    output = output_of(f"{command.format(size=size)} -b {10_000 // size**2}")
    return 1000 * float(re.findall(r"([\d.]+) kpps(?!/)", output)[-1])


def pachi_speed(command: str, size: int) -> float:
    game = f"boardsize {size}\nclear_board\nkomi 6.5\ngenmove b\n"
    output = output_of(f"{command} -t =8000 threads=1", game)
    return float(re.findall(r"(\d+) games/s", output)[-1])


def fafnir_speed(command: str, arguments: str, in_moves: bool = False) -> float:
    figures = json.loads(output_of(f"{command} bench {arguments} --seconds 1 --json"))
    return float(figures["playouts_per_second"] * (figures["moves_per_playout"] if in_moves else 1))


def compare(title: str, runs: dict[str, Callable[[], float]], rounds: int) -> None:
    """Ratios are to the first run. The runs take turns, so that a noisy machine hits all alike."""
    samples = [[run() for run in runs.values()] for _ in range(rounds)]
    speeds = [median(column) for column in zip(*samples)]
    cells = (
        f"{name} {speed / 1000:.1f}k ({speed / speeds[0]:.2f}x)"
        for name, speed in zip(runs, speeds)
    )
    print(f"{title}: {', '.join(cells)}", flush=True)


def compare_size(options: argparse.Namespace, size: int) -> None:
    def ours(arguments: str, in_moves: bool = False) -> Callable[[], float]:
        return partial(fafnir_speed, options.engine, f"{arguments} --size {size}", in_moves)

    def on_each_isa(arguments: str) -> dict[str, Callable[[], float]]:
        return {isa: ours(f"{arguments} --isa {isa}") for isa in ("auto", *OTHER_ISAS)}

    libego = {"libego": partial(libego_speed, options.libego, size)}
    pachi = {"Pachi": partial(pachi_speed, options.pachi, size)}
    for title, runs in {
        "uniform": libego | on_each_isa("playouts --policy uniform"),
        "search": pachi | on_each_isa("search"),
        "threads": {str(count): ours(f"search --threads {count}") for count in (1, 2)},
        "moves": {
            name: ours(f"playouts --policy search --variant {name}", in_moves=True)
            for name in ("go", *VARIANTS)
        },
    }.items():
        compare(f"{size}x{size} {title}", runs, options.rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="build/fafnir")
    parser.add_argument("--libego", required=True, help="its command, with {size} for the size")
    parser.add_argument("--pachi", required=True, help="its command")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for size in SIZES:
        compare_size(options, size)


if __name__ == "__main__":
    main()
