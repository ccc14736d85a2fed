#!/usr/bin/env python3
"""Compares an engine's dead stones with those on which two other engines agree."""

from __future__ import annotations

import argparse
import re
import time
from collections import Counter
from pathlib import Path

from gtp_client import Engine

COLUMNS = "ABCDEFGHJKLMNOPQRST"


def read_game(command: str, game: Path) -> tuple[int, list[str]]:
    """The size and the commands that replay a game, since not every engine loads SGF."""
    with Engine(command) as engine:
        engine.ask(f"loadsgf {game.resolve()}")
        size = int(engine.ask("query_boardsize"))
        commands = [f"boardsize {size}", "clear_board", f"komi {engine.ask('get_komi')}"]
        stones = re.findall(r"A?([BW])((?:\[(?:[a-s]{2})?\])+)", engine.ask("printsgf"))
    for color, values in stones:
        for point in re.findall(r"\[(\w*)\]", values):
            x, y = (ord(letter) - ord("a") for letter in point or "aa")
            commands.append(f"play {color} " + (f"{COLUMNS[x]}{size - y}" if point else "pass"))
    return size, commands


def dead_stones(command: str, replay: list[str]) -> tuple[frozenset[str], float]:
    """The dead stones at the end of the game, and the seconds that the engine took in all."""
    with Engine(command) as engine:
        start = time.monotonic()
        for line in replay:
            engine.ask(line)
        stones = engine.ask("final_status_list dead")
        return frozenset(stones.upper().split()), time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="build/fafnir")
    parser.add_argument("--judge", action="append", required=True, help="give two GTP commands")
    parser.add_argument("games", nargs="+", type=Path, help="SGF files of finished games")
    options = parser.parse_args()

    agreed: Counter[int] = Counter()
    right: Counter[int] = Counter()
    slowest = 0.0
    for game in options.games:
        size, replay = read_game(options.engine, game)
        verdicts = {dead_stones(judge, replay)[0] for judge in options.judge}
        if len(verdicts) > 1:
            continue
        expected = verdicts.pop()
        found, seconds = dead_stones(options.engine, replay)
        slowest = max(slowest, seconds)
        agreed[size] += 1
        right[size] += found == expected
        if found != expected:
            print(f"{game}: missed {sorted(expected - found)}, added {sorted(found - expected)}")
    for size in sorted(agreed):
        print(f"{size}x{size}: every stone right in {right[size]} of {agreed[size]} games")
    print(f"all: {sum(right.values())} of {sum(agreed.values())}; slowest answer {slowest:.2f} s")


if __name__ == "__main__":
    main()
