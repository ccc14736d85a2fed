"""Counts the games, stopped as early as people stop, in which an engine has every dead stone right.

The labels are a KataGo network's. Play is by our own network without search, with up to a ninth of
the moves at random, so that invasions and dead groups lie about loose.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from . import data
from .engine import Engine
from .launch import ROOT, core_count, launch, positive
from .teacher import Teacher

COLUMNS = "ABCDEFGHJKLMNOPQRST"
OWN, ENEMYS, FULLNESS = 1, 2, 11
# Without the ko, the last moves and the ladders to start, which depend on the turn.
TIMELESS_PLANES = 0b10_0011_1111_1111 | 1 << 12
# People stop when the next move is worth less than this, and no stone is in doubt.
WORTH_OF_A_MOVE, SURE = 4, 0.6


def for_both_turns(records: data.Records) -> data.Records:
    both = np.concatenate([records, records])
    both["planes"] &= TIMELESS_PLANES
    both["globals"][:, data.ONE_PASS] = both["score_offset"] = 0
    other = both["planes"][len(records) :]
    other ^= ((other >> OWN ^ other >> ENEMYS) & 1) * np.uint32(1 << OWN | 1 << ENEMYS)
    return both


def games_of(records: data.Records) -> list[data.Records]:
    """A game's positions follow one another, and its board fills."""
    starts = np.flatnonzero(np.diff(records["globals"][:, FULLNESS]) < -0.2) + 1
    return [game[game["globals"][:, FULLNESS] > 0.35] for game in np.split(records, starts)]


def stopped(game: data.Records, teacher: Teacher) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The stones, as 1 and -1, and the dead ones, of each position in which people might stop."""
    for number, planes in enumerate(game["planes"]):
        evaluation = teacher.evaluate(for_both_turns(game[number : number + 1]))
        stones = (planes >> OWN & 1).astype(int) - (planes >> ENEMYS & 1)
        kept = evaluation.ownership.numpy() * np.stack([stones, -stones])
        is_sure = (kept.min(0) > SURE) | (kept.max(0) < -SURE) | (stones == 0)
        if is_sure.all() and evaluation.lead.sum() < WORTH_OF_A_MOVE:
            yield stones, kept[0] < 0


def vertices(points: np.ndarray) -> set[str]:
    return {f"{COLUMNS[x]}{y + 1}" for y, x in np.argwhere(points)}


def endings(
    engine: Engine, teacher: Teacher, side: int, seed: int
) -> Iterator[tuple[str, set[str]]]:
    """The commands that ask about each, and the right answer."""
    for batch in range(1000 * seed, 1000 * seed + 1000):
        positions = engine.unsearched_positions({"size": side, "games": 20, "seed": batch}, None)
        for game in games_of(positions[side, side]):
            for stones, dead in stopped(game, teacher):
                placed = [
                    f"{c} {v}"
                    for c, sign in [("b", 1), ("w", -1)]
                    for v in sorted(vertices(stones == sign))
                ]
                yield (
                    f"boardsize {side}\ngogui-setup {' '.join(placed)}\nfinal_status_list dead\n",
                    vertices(dead),
                )
                break


def measure() -> None:
    parser = argparse.ArgumentParser("scripts/endings", description=__doc__)
    parser.add_argument("--teacher", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--games", type=positive(int), default=100, help="for each size; default 100"
    )
    parser.add_argument("--seed", type=positive(int), default=1)
    parser.add_argument(
        "--engine", type=Path, default=ROOT / "build/fafnir", help="plays and is judged"
    )
    parser.add_argument("--rival", type=Path, help="another Fafnir to judge on the same games")
    settings = parser.parse_args()
    teacher = Teacher(settings.teacher, "cpu")
    programs = [settings.engine, *([settings.rival] if settings.rival else [])]
    engines = [
        Engine(program, core_count(), {"variant": "go", "rules": "japanese"})
        for program in programs
    ]
    for side in (9, 13, 19):
        right: Counter[Path] = Counter()
        for _, (commands, dead) in zip(
            range(settings.games), endings(engines[0], teacher, side, settings.seed)
        ):
            for engine in engines:
                reply = engine.run([], {"rules": "japanese"}, commands)
                right[engine.program] += set(reply.replace("=", "").split()) == dead
        for program in programs:
            share = f"{right[program]} of {settings.games}"
            print(f"{side}x{side}, {program}: every stone right in {share}", flush=True)


if __name__ == "__main__":
    launch(measure, "scripts/endings")
