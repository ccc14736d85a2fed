#!/usr/bin/env python3
"""Plays games on past the point of resignation, and counts those that turn."""

from __future__ import annotations

import argparse
import itertools
import tempfile
from pathlib import Path

from gtp_client import Engine

VARIANTS = ("go", "treasure", "balaur", "hoard")


def play(engine: Engine, mover: str) -> tuple[str | None, int]:
    """To the end. Gives the colour that resigned, if any, and the most passes by one side."""
    passes = {"b": 0, "w": 0}
    last = ""
    while engine.ask("fafnir-result").split()[1:2] != ["treasure"]:
        move = engine.ask(f"genmove {mover}")
        if move == "resign":
            return mover, max(passes.values())
        passes[mover] += move == "pass"
        if move == last == "pass":
            break
        last, mover = move, "w" if mover == "b" else "b"
    return None, max(passes.values())


def play_on(command: str, record: Path) -> tuple[bool | None, int]:
    """Whether the side that resigned then won, if one did, and the most passes by one side."""
    with Engine(command) as engine:
        loser, passes = play(engine, "b")
        engine.ask(f"printsgf {record}")
    if loser is None:
        return None, passes
    with Engine(f"{command} --no-resign") as engine:
        engine.ask(f"loadsgf {record}")
        passes += play(engine, loser)[1]
        return engine.ask("final_score").lower().startswith(loser), passes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="build/fafnir --size 9 --playouts 32")
    parser.add_argument("--resignations", type=int, default=300)
    options = parser.parse_args()

    turned: list[bool] = []
    most_passes = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in itertools.count():
            game = f"--variant {VARIANTS[seed % len(VARIANTS)]} --seed {seed}"
            command = f"{options.engine} {game} --threads 1 --vary 8"
            has_turned, passes = play_on(command, Path(folder, "game.sgf"))
            most_passes = max(most_passes, passes)
            if has_turned:
                print(f"turned: {game}", flush=True)
            turned += [] if has_turned is None else [has_turned]
            if len(turned) == options.resignations:
                print(f"{sum(turned)} of {len(turned)} resignations turned, in {seed + 1} games")
                print(f"the most passes by one side in a game: {most_passes}")
                return


if __name__ == "__main__":
    main()
