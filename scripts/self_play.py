#!/usr/bin/env python3
"""Plays two copies of Fafnir against each other, and reports on how the games end.

A fault is an illegal move, an endless game, a disagreement on the score, a loss on time, or a game
lost by a pass: the loser passed although it had expected to win just before.
"""

from __future__ import annotations

import argparse
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from gtp_client import Engine, GtpError

CONFIDENT = 0.8
MOST_MOVES_PER_POINT = 5


@dataclass
class Clock:
    """A referee's clock: absolute, or Canadian if there are stones."""

    main: float
    period: float
    stones: int
    period_used: float = 0
    stones_played: int = 0

    def charge(self, seconds: float) -> bool:
        """False if the time has run out."""
        self.main -= seconds
        if self.main >= 0:
            return True
        self.period_used -= self.main
        self.main = 0
        if self.period_used > self.period:
            return False
        self.stones_played += 1
        if self.stones_played == self.stones:
            self.period_used = self.stones_played = 0
        return True


@dataclass
class Player:
    color: str
    engine: Engine
    clock: Clock | None = None
    win_rates: list[float] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)

    def move(self) -> str:
        start = time.monotonic()
        reply = self.engine.ask(f"kata-genmove_analyze {self.color} 100000 maxmoves 1")
        if self.clock and not self.clock.charge(time.monotonic() - start):
            raise GtpError("lost on time")
        self.win_rates.append(float((re.findall(r"winrate (\S+)", reply) or ["0"])[-1]))
        self.moves.append(reply.split()[-1])
        return self.moves[-1]

    def passed_a_win_away(self) -> bool:
        """Looks at the start of the passes that ended this player's game."""
        if self.moves[-1:] != ["pass"]:
            return False
        first = len(self.moves)
        while first > 0 and self.moves[first - 1] == "pass":
            first -= 1
        return self.win_rates[first] > CONFIDENT


def play_game(players: list[Player], points: int) -> str:
    """Returns how the game ended; raises GtpError for a fault."""
    for turn in range(MOST_MOVES_PER_POINT * points):
        mover, other = players[turn % 2], players[1 - turn % 2]
        move = mover.move()
        if move == "resign":
            return "resignation"
        other.engine.ask(f"play {mover.color} {move}")
        state = other.engine.ask("fafnir-result")
        if state == "playing":
            continue
        scores = {player.engine.ask("final_score") for player in players}
        if len(scores) > 1:
            raise GtpError("disagreement on the score")
        loser = {"B": players[1], "W": players[0]}.get(scores.pop()[0])
        if loser and loser.passed_a_win_away():
            raise GtpError("lost by a pass")
        return "count" if state == "counting" else "treasure"
    raise GtpError("endless game")


def new_game(engines: list[Engine], time_settings: str | None) -> list[Player]:
    players = [Player(color, engine) for color, engine in zip("bw", engines)]
    for player in players:
        player.engine.ask("clear_board")
        if time_settings:
            player.engine.ask(f"time_settings {time_settings}")
            main_time, period, stones = time_settings.split()
            player.clock = Clock(float(main_time), float(period), int(stones))
    return players


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the command, with the options that choose the game")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--time", metavar="'MAIN PERIOD STONES'", help="as in time_settings")
    parser.add_argument("--faults", type=Path, help="a folder for the games that have a fault")
    options = parser.parse_args()

    endings: Counter[str] = Counter()
    with Engine(options.engine) as first, Engine(options.engine) as second:
        sides = [int(side) for side in first.ask("query_boardsize").split()]
        for number in range(options.games):
            try:
                endings[
                    play_game(new_game([first, second], options.time), sides[0] * sides[-1])
                ] += 1
            except GtpError as fault:
                endings[f"FAULT: {fault}"] += 1
                if options.faults:
                    options.faults.mkdir(parents=True, exist_ok=True)
                    first.ask(f"printsgf {options.faults.resolve()}/{number}.sgf")
    print(", ".join(f"{count} {ending}" for ending, count in sorted(endings.items())))
    return int(any(ending.startswith("FAULT") for ending in endings))


if __name__ == "__main__":
    sys.exit(main())
