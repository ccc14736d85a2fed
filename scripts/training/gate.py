"""What a network must know, whatever it scores in a match."""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from .engine import Engine

SUITES = [Path(__file__).with_name(name) for name in ("gate.txt", "proven.txt")]
EVALUATIONS = 100
SURE = 0.8
# Even two equal networks differ on a few problems.
SHARE_THAT_MAY_BE_LOST = 0.1


class Problem(NamedTuple):
    # "black" or "white" for the winner, or else the right moves with commas between. After a colon
    # may come the player and the moves to choose from, as in "C3:b:B3,C3,D3".
    answer: str
    sgf: str

    def question(self) -> str:
        if self.answer in ("black", "white"):
            return f"fafnir-assess {EVALUATIONS}"
        _, *limits = self.answer.split(":")
        allowed = f"allow {' '.join(limits)} 1" if limits else ""
        return f"lz-genmove_analyze 100000 {allowed}"

    def is_solved_by(self, reply: str) -> bool:
        if self.answer not in ("black", "white"):
            return reply.split()[-1] in self.answer.split(":")[0].split(",")
        black_wins = float(json.loads(reply)["win_rate"])
        return (black_wins if self.answer == "black" else 1 - black_wins) > SURE


def read_suite() -> list[Problem]:
    lines = [line for path in SUITES for line in path.read_text().splitlines()]
    return [Problem(*line.split(" ", 1)) for line in lines if line and not line.startswith("#")]


def count_solved(engine: Engine, network: Path, problems: list[Problem]) -> int:
    commands = []
    for problem in problems:
        commands += [f"fafnir-readsgf {quote(problem.sgf)}", problem.question()]
    replies = engine.ask(network, EVALUATIONS, commands)[1::2]
    return sum(problem.is_solved_by(reply) for problem, reply in zip(problems, replies))


def knows_enough(solved: int, solved_by_best: int) -> bool:
    return solved >= (1 - SHARE_THAT_MAY_BE_LOST) * solved_by_best


def is_clearly_worse(points: float, games: int) -> bool:
    """By two standard deviations of an even match."""
    return points < games / 2 - math.sqrt(games)


def is_crowned(entry: dict[str, Any]) -> bool:
    """Whether a generation's network became the best."""
    points, games = entry.get("match", (0, 1))
    has_weak_kind = any(is_clearly_worse(*score) for score in entry.get("kinds", {}).values())
    return 2 * points >= games and not has_weak_kind and knows_enough(*entry.get("gate", (0, 0)))
