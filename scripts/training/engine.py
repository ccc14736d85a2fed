"""What training asks of the engine: games to learn from, and matches."""

import json
import math
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

from . import data
from .files import Refusal

VARIANTS_WITH_DRAGONS = ["balaur", "hoard"]
VARIANTS = ["go", "treasure", *VARIANTS_WITH_DRAGONS]
MATCH_EVALUATIONS = 32
# Without random moves a match flatters a network that has learnt its own few openings. But they
# would decide most games with dragons.
OPENING_MOVES = 2
FORFEITS = {"illegal move", "error", "crash", "hang"}
# With one of these and no size, self-play keeps to the engine's default board.
FITTED_TO_A_BOARD = {"handicap", "treasures", "nests", "black-nests", "white-nests"}


@dataclass
class Score:
    points: float = 0
    games: int = 0

    def elo(self) -> float:
        """With one draw added, which keeps a clean sweep finite."""
        return 400 * math.log10((self.points + 0.5) / (self.games - self.points + 0.5))

    def elo_margin(self) -> float:
        """Half the width of the 95% interval, by the normal approximation of the log-odds."""
        variance = 1 / (self.points + 0.5) + 1 / (self.games - self.points + 0.5)
        return 1.96 * 400 / math.log(10) * math.sqrt(variance)


@dataclass
class Engine:
    program: Path
    threads: int
    # The game options, such as --variant, by name.
    game: dict[str, str]
    # With their weights, as for self-play.
    variants: Optional[str] = None

    def variant_names(self) -> list[str]:
        chosen = self.game.get("variant", self.variants)
        return list(dict.fromkeys(re.findall("[a-z]+", chosen.lower()))) if chosen else VARIANTS

    def command(self, words: list[str], options: dict[str, object]) -> list[str]:
        return [str(self.program), *words, *(f"--{name}={v}" for name, v in options.items())]

    def run(self, words: list[str], options: dict[str, object], text: str = "") -> str:
        command = self.command(words, options)
        done = subprocess.run(command, input=text, capture_output=True, text=True, errors="replace")
        if done.returncode != 0:
            lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
            raise Refusal(lines[-1].removeprefix("fafnir: "))
        return done.stdout

    def ask(self, network: Path, evaluations: int, commands: list[str]) -> list[str]:
        """The replies to GTP commands, which repeat exactly."""
        options = {"evaluator": "network", "network": network, "threads": 1, "seed": 1}
        options["playouts"] = evaluations
        replies = self.run(["--no-resign"], options, "\n".join(commands) + "\n").split("\n\n")[:-1]
        for command, reply in zip(commands, replies):
            if not reply.startswith("="):
                raise Refusal(f"the engine refused {command[:40]}: {reply}")
        return [reply[2:] for reply in replies]

    def varied_game(self, sizes: Optional[str]) -> dict[str, str]:
        return {**self.game, "sizes": sizes} if sizes else self.game

    def self_play(self, options: dict[str, object], sizes: Optional[str]) -> None:
        self.run(["selfplay"], {**self.varied_game(sizes), "threads": self.threads, **options})

    def unsearched_positions(
        self, options: dict[str, object], sizes: Optional[str]
    ) -> data.Positions:
        """From games that are not kept."""
        with tempfile.TemporaryDirectory() as folder:
            self.self_play({**options, "playouts": 1, "out": folder}, sizes)
            return data.read_all(sorted(Path(folder).glob("*.fdata")))

    @contextmanager
    def self_play_meanwhile(
        self, options: dict[str, object], sizes: Optional[str], threads: int
    ) -> Iterator[Callable[[], int]]:
        """Plays until the block ends, and gives it a count of the threads still playing.
        `self_play` with the same options does the rest, and reports whatever went wrong here."""
        if threads == 0:
            yield lambda: 0
            return
        command = self.command(
            ["selfplay"], {**self.varied_game(sizes), "threads": threads, **options}
        )
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as job:
            try:
                yield lambda: threads if job.poll() is None else 0
            finally:
                job.terminate()

    def check_game(self, sizes: Optional[str], options: dict[str, str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            mix = {"variants": self.variants} if self.variants else {}
            self.self_play({"games": 1, "playouts": 2, "out": folder, **mix, **options}, sizes)

    def match_games(self, sides: list[int]) -> list[dict[str, object]]:
        """The game in each variant and size that the options allow. Refuses if there is none."""
        fitted = [19] if self.game.keys() & FITTED_TO_A_BOARD else sides
        games: list[dict[str, object]] = []
        sizes: list[object] = [self.game["size"]] if "size" in self.game else [*fitted]
        for size in sizes:
            for variant in self.variant_names():
                game: dict[str, object] = {**self.game, "variant": variant, "size": size}
                try:
                    self.run(["--version"], game)
                    games.append(game)
                except Refusal as refusal:
                    cause = refusal
        if not games:
            raise Refusal(f"no match can be played: {cause}")
        return games

    def match(
        self, networks: list[Path], kinds: list[dict[str, object]], games: int, seed: int
    ) -> dict[str, Score]:
        """The first network's score in each kind of game, which share so many games."""
        players = [self.player(network, MATCH_EVALUATIONS, "--vary=12") for network in networks]
        scores = {}
        for terms in kinds:
            with tempfile.TemporaryDirectory() as folder:
                plan = {"games": math.ceil(games / len(kinds)), "seed": seed, "out": folder}
                has_dragons = terms["variant"] in VARIANTS_WITH_DRAGONS
                plan["opening-moves"] = 0 if has_dragons else OPENING_MOVES
                summary = self.referee(players, {**terms, **plan})
            points = summary["wins"][0] + summary["draws"] / 2
            scores[f"{terms['variant']} {terms['size']}"] = Score(points, summary["games"])
        return scores

    def referee(self, players: list[str], options: dict[str, object]) -> Any:
        """The summary of a match."""
        options = {**self.game, "concurrency": self.threads, **options}
        summary = json.loads(self.run(["match", *players, "--json"], options))
        if faults := summary["endings"].keys() & FORFEITS:
            raise Refusal(f"a game of a match was forfeited: {', '.join(sorted(faults))}")
        return summary

    def player(self, network: Optional[Path], evaluations: int, *more: str) -> str:
        """It never resigns, since a game that it gives up might have ended by a treasure."""
        words = [str(self.program), "--evaluator=network", "--threads=1", "--no-resign"]
        weights = [] if network is None else [f"--network={network}"]
        return shlex.join([*words, f"--playouts={evaluations}", *weights, *more])
