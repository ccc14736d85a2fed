#!/usr/bin/env python3
"""Measures Fafnir's speed beside that of the peers that are given. Each figure is a median."""

from __future__ import annotations

import argparse
import json
import math
import re
import shlex
import subprocess
from collections.abc import Callable
from functools import partial
from statistics import median

SIZES = (9, 13, 19)
VARIANTS = ("go", "treasure", "balaur", "hoard")
ISAS = ("auto", "avx2", "portable")

Runs = dict[str, Callable[[], float]]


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


def katago_speed(command: str, size: int) -> float:
    output = output_of(f"{command} -boardsize {size} -t 1 -n 2 -v {5000 // size**2}")
    return float(re.findall(r"nnEvals/s = ([\d.]+)", output)[-1])


def bench(command: str, arguments: str, figures: list[str], size: int) -> float:
    """The product of those figures."""
    report = json.loads(output_of(f"{command} bench {arguments} --size {size} --json"))
    return math.prod(float(report[figure]) for figure in figures)


def compare(title: str, runs: Runs, rounds: int) -> None:
    """Ratios are to the first run. The runs take turns, so that a noisy machine hits all alike."""
    samples = [[run() for run in runs.values()] for _ in range(rounds)]
    cells = (
        f"{name} {median(s[i] for s in samples):.6g} ({median(s[i] / s[0] for s in samples):.2f}x)"
        for i, name in enumerate(runs)
    )
    print(f"{title}: {', '.join(cells)}", flush=True)


def comparisons(options: argparse.Namespace, size: int) -> dict[str, Runs]:
    def ours(arguments: str, *figures: str, command: str = options.engine) -> Callable[[], float]:
        timed = f"{arguments} --seconds {options.seconds}"
        return partial(bench, command, timed, [*figures] or ["playouts_per_second"], size)

    def on_each_isa(arguments: str, *figures: str) -> Runs:
        return {isa: ours(f"{arguments} --isa {isa}", *figures) for isa in ISAS}

    def peer(name: str, speed: Callable[[str, int], float]) -> Runs:
        command = vars(options)[name]
        return {name: partial(speed, command, size)} if command else {}

    def with_rival(arguments: str) -> Runs:
        commands = {"rival": options.rival, "auto": options.engine}
        return {n: ours(arguments, command=c) for n, c in commands.items() if c}

    def on_threads(arguments: str) -> Runs:
        return {f"on {count}": ours(f"{arguments} --threads {count}") for count in (1, 2)}

    tactical, guided = "playouts --policy search", "search --evaluator network"
    evaluations, moves = "evaluations_per_second", ("playouts_per_second", "moves_per_playout")
    return {
        "uniform": peer("libego", libego_speed) | on_each_isa("playouts --policy uniform"),
        "tactical": with_rival(tactical),
        "moves": {name: ours(f"{tactical} --variant {name}", *moves) for name in VARIANTS},
        "search": peer("pachi", pachi_speed) | with_rival("search"),
        "threads": on_threads("search"),
        "network": peer("katago", katago_speed) | on_each_isa("network", evaluations),
        "share of peak": on_each_isa("network", "share_of_peak"),
        "network's search": {"alone": ours("network", evaluations)} | on_threads(guided),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="build/fafnir")
    parser.add_argument("--rival", help="another Fafnir's command")
    parser.add_argument("--libego", help="its command, with {size} for the size")
    parser.add_argument("--pachi", help="its command")
    parser.add_argument("--katago", help="its benchmark command, with -model and -config")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each of Fafnir's runs")
    options = parser.parse_args()
    for size in SIZES:
        for title, runs in comparisons(options, size).items():
            compare(f"{size}x{size} {title}", runs, options.rounds)


if __name__ == "__main__":
    main()
