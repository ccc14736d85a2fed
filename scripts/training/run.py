"""A training run, kept in a folder: self-play, learning, export and a match, over and over."""

import fcntl
import json
import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from . import gate
from .checkpoint import Checkpoint
from .data import Records, count_of
from .engine import Engine, Score
from .files import Refusal, replace_file
from .games import Games
from .model import MOST_BLOCKS, Model
from .plot import progress_plot
from .towers import Towers
from .window import Window


def core_hours_used() -> float:
    """By this process and by the engines that it has run."""
    return sum(os.times()[:4]) / 3600


class Run:
    """A generation counts once checkpoint.npz has it. A kill costs the files that were being
    played and the learning in hand, and nothing else."""

    def __init__(self, settings: Namespace, engine: Engine) -> None:
        self.settings = settings
        self.engine = engine
        self.folder: Path = settings.folder
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        # Refuses a wrong game before anything is written.
        self.games = Games(settings, engine, self.device)
        self.match_games = engine.match_games(settings.match_size)
        is_new = not (self.folder / "checkpoint.npz").exists()
        start = (
            self.first_checkpoint() if is_new else Checkpoint.load(self.folder / "checkpoint.npz")
        )
        self.lock_folder()
        self.history = start.history
        self.towers = Towers(start, self.device)
        if is_new:
            self.crown()
        self.save()
        self.write_latest()
        for ahead in (1, 2):
            self.games.take_up(len(self.history) + ahead)
        for generation in range(len(self.history) - settings.window, len(self.history)):
            self.towers.add(self.games.stored(generation + 1), settings.window)
        self.hours_before = self.core_hours() - core_hours_used()

    def first_checkpoint(self) -> Checkpoint:
        torch.manual_seed(self.settings.seed)
        if self.settings.fresh:
            return Checkpoint([Model(*self.settings.fresh)])
        start = Checkpoint.load(self.settings.start)
        start.models = [self.enlarged(model) for model in start.models]
        return start

    def enlarged(self, model: Model) -> Model:
        if blocks := self.settings.blocks:
            least = len(model.blocks)
            if not least <= blocks <= MOST_BLOCKS:
                raise Refusal(f"--blocks must be from {least}, as at the start, to {MOST_BLOCKS}")
            model.deepen(blocks)
        if channels := self.settings.channels:
            if channels not in range(model.channels, 257, 32):
                raise Refusal(f"--channels must be a multiple of 32 from {model.channels} to 256")
            model = model.widened(channels)
        return model

    def lock_folder(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self.lock = (self.folder / ".lock").open("w")
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise Refusal(f"another run is using {self.folder}") from error

    def core_hours(self) -> float:
        return float(self.history[-1]["core_hours"]) if self.history else 0.0

    def generations(self) -> Iterator[dict[str, Any]]:
        """Makes them until a limit is reached, and yields each one's entry in the history."""
        settings = self.settings
        first_hour, first_generation = self.core_hours(), len(self.history)
        progress = 0.0
        while progress < 1:
            entry = self.advance(self.rate(progress))
            progress = max(
                (self.core_hours() - first_hour) / settings.core_hours,
                (len(self.history) - first_generation) / settings.generations,
            )
            if progress >= 1 or len(self.history) % settings.match_every == 0:
                self.challenge(entry)
            self.save()
            yield entry

    def rate(self, progress: float) -> float:
        first, last = self.settings.rate, self.settings.last_rate or self.settings.rate
        return float(first + progress * (last - first))

    def advance(self, rate: float) -> dict[str, Any]:
        generation = len(self.history) + 1
        positions, hours_of_go = self.play(generation)
        entry = {"generation": generation, "games": self.settings.games, "positions": positions}
        if self.settings.teacher:
            entry |= {"teacher": self.settings.teacher.name, "core_hours_of_go": hours_of_go}
        entry |= {"rate": rate, "losses": self.learn(generation, rate)}
        if not np.isfinite(list(entry["losses"].values())).all():
            raise Refusal("learning has diverged: go on with a lower --rate")
        self.history.append(entry)
        entry["core_hours"] = self.hours_before + core_hours_used()
        self.write_latest()
        return entry

    def play(self, generation: int) -> tuple[int, float]:
        """The number of positions, and the core-hours that the teacher's Go took."""
        torch.set_num_threads(self.settings.threads)
        start = core_hours_used()
        self.games.play_go(generation)
        hours = core_hours_used() - start
        self.games.play_variants(generation)
        positions = self.games.stored(generation)
        if count_of(positions) == 0:
            raise Refusal("the games end before their first move, so there is nothing to learn")
        # The first generations are soon worthless.
        self.towers.add(positions, min(self.settings.window, 2 + generation // 3))
        return count_of(positions), hours

    def learn(self, generation: int, rate: float) -> dict[str, float]:
        """Games make full use of every thread and learning does not, so some threads play the next
        generation's games meanwhile. They help with the learning if those run out."""
        settings = self.settings
        random = np.random.default_rng([settings.seed, generation])
        spare = settings.threads // 2 if self.device == "cpu" else settings.threads - 1
        with self.games.meanwhile(generation + 1, spare) as threads_playing:

            def draw(window: Window) -> Records:
                torch.set_num_threads(settings.threads - threads_playing())
                return window.draw(random)

            return self.towers.train(draw, settings.reuse, rate)

    def write_latest(self) -> None:
        replace_file(self.folder / "latest.fnet", self.towers.network())

    def challenge(self, entry: dict[str, Any]) -> None:
        networks = [self.folder / "latest.fnet", self.folder / "best.fnet"]
        scores = self.engine.match(
            networks, self.match_games, self.settings.match_games, entry["generation"]
        )
        score = Score(sum(s.points for s in scores.values()), sum(s.games for s in scores.values()))
        problems = gate.read_suite()
        entry["gate"] = [gate.count_solved(self.engine, network, problems) for network in networks]
        elo = (
            max([0.0, *(old["elo"] for old in self.history if gate.is_crowned(old))]) + score.elo()
        )
        entry["match"] = [score.points, score.games]
        entry["kinds"] = {kind: [s.points, s.games] for kind, s in scores.items()}
        entry["elo"] = elo
        entry["elo_interval"] = [elo - score.elo_margin(), elo + score.elo_margin()]
        entry["core_hours"] = self.hours_before + core_hours_used()

    def crown(self) -> None:
        replace_file(self.folder / "best.fnet", self.towers.network())
        self.towers.checkpoint(self.history, with_learners=False).save(self.folder / "best.npz")

    def save(self) -> None:
        """The other files follow from the checkpoint, so a restart can write them again."""
        checkpoint = self.towers.checkpoint(self.history, with_learners=True)
        checkpoint.save(self.folder / "checkpoint.npz")
        lines = "".join(json.dumps(entry) + "\n" for entry in self.history)
        replace_file(self.folder / "history.jsonl", lines.encode())
        if self.history and "match" in self.history[-1]:
            if gate.is_crowned(self.history[-1]):
                self.crown()
            replace_file(self.folder / "elo.png", progress_plot(self.history))
