"""What a network must know, whatever it scores in a match."""

import json
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from .engine import Engine

SUITE = Path(__file__).with_name("gate.txt")
EVALUATIONS = 200
SURE = 0.8
# Even two equal networks differ on a few problems.
SHARE_THAT_MAY_BE_LOST = 0.1


class Problem(NamedTuple):
    # "black" or "white" for the winner, or else the right moves with commas between.
    answer: str
    sgf: str

    def is_solved_by(self, assessment: dict[str, object]) -> bool:
        if self.answer not in ("black", "white"):
            return assessment["move"] in self.answer.split(",")
        black_wins = float(str(assessment["win_rate"]))
        return (black_wins if self.answer == "black" else 1 - black_wins) > SURE


def read_suite(path: Path = SUITE) -> list[Problem]:
    lines = [line for line in path.read_text().splitlines() if line and not line.startswith("#")]
    return [Problem(*line.split(" ", 1)) for line in lines]


def count_solved(engine: Engine, network: Path, problems: list[Problem]) -> int:
    commands = []
    for problem in problems:
        commands += [f"fafnir-readsgf {quote(problem.sgf)}", f"fafnir-assess {EVALUATIONS}"]
    replies = engine.ask(network, commands)[1::2]
    return sum(p.is_solved_by(json.loads(reply)) for p, reply in zip(problems, replies))


def passes(solved: int, solved_by_best: int) -> bool:
    return solved >= (1 - SHARE_THAT_MAY_BE_LOST) * solved_by_best
