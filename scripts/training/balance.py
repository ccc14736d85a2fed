"""Measures a game's fair komi, and how often it ends by a treasure, in matches of the engine
against itself. Run it again with the same folder to go on, or to add games."""

import argparse
import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from .engine import Engine
from .files import Refusal, replace_file
from .komi_fit import Estimate, Trial, fit
from .launch import ROOT, core_count, launch, positive
from .plot import komi_plot

GAMES_PER_TRIAL = 10


@dataclass
class Study:
    """One kind of game, tried at komis on either side of the estimate so far."""

    game: str
    trials: list[Trial] = field(default_factory=list)
    treasure_endings: int = 0

    def options(self) -> dict[str, str]:
        found = re.fullmatch(r"(\w+) ([0-9]+)((?: [a-z-]+=[^ /]+)*)", self.game)
        if not found:
            raise Refusal(f"write a variant, a side and any options, not {self.game!r}")
        more = dict(word.split("=", 1) for word in found[3].split())
        if more.keys() & {"variant", "size", "komi"}:
            raise Refusal(f"{self.game!r} may not set the variant, size or komi as an option")
        return {"variant": found[1], "size": found[2], **more}

    def side(self) -> int:
        return int(self.options()["size"])

    def limit(self) -> float:
        return self.side() ** 2

    def games(self) -> int:
        return sum(trial.games for trial in self.trials)

    def estimate(self) -> Estimate:
        return fit(self.trials, self.limit())

    def next_komi(self) -> float:
        """On alternate sides of the estimate, where one colour should win about three games in
        four. A few games can put the estimate anywhere, so one that lies beyond the komis tried
        is approached in strides."""
        tried = [trial.komi for trial in self.trials]
        guess, spread = 7.0, self.side() / 2
        if len(tried) >= 2:
            estimate = self.estimate()
            guess, spread = estimate.komi, min(max(1 / estimate.slope, 1), self.side())
            if guess > max(tried):
                return min(max(tried) + self.side(), self.limit() - 0.5)
            if guess < min(tried):
                return max(min(tried) - self.side(), 0.5 - self.limit())
        return math.floor(guess + (spread if len(tried) % 2 else -spread)) + 0.5

    def try_next(self, settings: argparse.Namespace) -> None:
        engine = Engine(settings.engine, settings.threads, self.options())
        out = settings.folder / self.game.replace(" ", "-") / f"{len(self.trials) + 1:03}"
        begun = out / "match.json"
        komi = json.loads(begun.read_text())["komi"] if begun.exists() else self.next_komi()
        # Random openings would give treasures away, so the players vary their own.
        player = engine.player(settings.network, settings.playouts, f"--vary={2 * self.side()}")
        terms = {"komi": komi, "games": GAMES_PER_TRIAL, "opening-moves": 0}
        summary = engine.referee([player, player], {**terms, "out": out})
        self.trials.append(Trial(komi, summary["black_wins"], summary["games"]))
        self.treasure_endings += summary["endings"].get("treasure", 0)

    def report(self) -> dict[str, object]:
        estimate = self.estimate()
        return {
            "game": self.game,
            "games": self.games(),
            "fair_komi": round(estimate.komi, 1),
            "interval": [round(estimate.low, 1), round(estimate.high, 1)],
            "black_wins": sum(trial.black_points for trial in self.trials),
            "treasure_endings": self.treasure_endings,
        }


def main() -> None:
    parser = argparse.ArgumentParser("scripts/balance", description=__doc__, allow_abbrev=False)
    add, count = parser.add_argument, positive(int)
    add("folder", type=Path, help="where the matches and the plot go")
    add("game", nargs="+", help='such as "treasure 9" or "balaur 13 eggs=3,2"')
    add("--games", type=count, default=200, metavar="N", help="of each; default 200")
    add("--playouts", type=count, default=32, metavar="N", help="for a move; default 32")
    add("--threads", type=count, default=core_count(), metavar="N", help="games at once")
    add("--network", type=Path, metavar="FILE", help="in place of the built-in one")
    add("--engine", type=Path, default=ROOT / "build/fafnir", metavar="FILE", help="the program")
    settings = parser.parse_args()
    studies = [Study(game) for game in settings.game]
    for study in studies:
        study.options()
    for study in studies:
        while study.games() < settings.games:
            study.try_next(settings)
        print(json.dumps(study.report()), flush=True)
    curves = {study.game: (study.trials, study.estimate()) for study in studies}
    replace_file(settings.folder / "komi.png", komi_plot(curves))


if __name__ == "__main__":
    launch(main, "scripts/balance")
