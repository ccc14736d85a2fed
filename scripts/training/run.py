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
from .data import Records, Window
from .engine import Engine
from .export import export
from .files import Refusal, replace_file
from .learner import Learner
from .model import MOST_BLOCKS, Model
from .plot import progress_plot


def core_hours_used() -> float:
    """By this process and by the engines that it has run."""
    return sum(os.times()[:4]) / 3600


def is_crowned(entry: dict[str, Any]) -> bool:
    """Whether a generation's network became the best."""
    points, games = entry.get("match", (0, 1))
    return bool(2 * points >= games and gate.passes(*entry.get("gate", (0, 0))))


class Run:
    """A generation counts once checkpoint.npz has it. A kill costs the files that were being
    played and the learning in hand, and nothing else."""

    def __init__(self, settings: Namespace, engine: Engine) -> None:
        self.settings = settings
        self.engine = engine
        self.folder: Path = settings.folder
        # Refuses a wrong game before anything is written.
        engine.check_game(settings.sizes)
        self.match_games = engine.match_games(settings.match_size)
        is_new = not (self.folder / "checkpoint.npz").exists()
        start = (
            self.first_checkpoint() if is_new else Checkpoint.load(self.folder / "checkpoint.npz")
        )
        self.lock_folder()
        self.history = start.history
        self.learner = Learner(start.model, "cuda" if torch.cuda.is_available() else "cpu")
        if start.learner:
            self.learner.restore(start.learner)
        if is_new:
            self.crown()
        self.save()
        self.write_latest()
        self.window = Window()
        for generation in range(len(self.history) - settings.window, len(self.history)):
            self.window.add(self.data_files(generation + 1))
        self.hours_before = self.core_hours() - core_hours_used()

    def first_checkpoint(self) -> Checkpoint:
        torch.manual_seed(self.settings.seed)
        if self.settings.fresh:
            return Checkpoint(Model(*self.settings.fresh))
        start = Checkpoint.load(self.settings.start)
        if blocks := self.settings.blocks:
            least = len(start.model.blocks)
            if not least <= blocks <= MOST_BLOCKS:
                raise Refusal(f"--blocks must be from {least}, as at the start, to {MOST_BLOCKS}")
            start.model.deepen(blocks)
        return start

    def lock_folder(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self.lock = (self.folder / ".lock").open("w")
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise Refusal(f"another run is using {self.folder}") from error

    def core_hours(self) -> float:
        return float(self.history[-1]["core_hours"]) if self.history else 0.0

    def data_folder(self, generation: int) -> Path:
        return self.folder / "data" / f"{generation:04}"

    def data_files(self, generation: int) -> list[Path]:
        return sorted(self.data_folder(generation).glob("*.fdata"))

    def generations(self) -> Iterator[dict[str, Any]]:
        """Makes them until a limit is reached, and yields each one's entry in the history."""
        last_hour = self.core_hours() + self.settings.core_hours
        last_generation = len(self.history) + self.settings.generations
        is_last = False
        while not is_last:
            entry = self.advance()
            is_last = self.core_hours() >= last_hour or len(self.history) >= last_generation
            if is_last or len(self.history) % self.settings.match_every == 0:
                self.challenge(entry)
            self.save()
            yield entry

    def advance(self) -> dict[str, Any]:
        generation = len(self.history) + 1
        positions = self.play(generation)
        entry = {"generation": generation, "games": self.settings.games, "positions": positions}
        # With little to draw on, the same positions would come round too often.
        filled = sum(map(bool, self.window.generations))
        to_learn = positions * min(self.settings.reuse, 1 + filled / 2)
        entry["losses"] = self.learn(generation, to_learn)
        if not np.isfinite(list(entry["losses"].values())).all():
            raise Refusal("learning has diverged: go on with a lower --rate")
        self.history.append(entry)
        entry["core_hours"] = self.hours_before + core_hours_used()
        self.write_latest()
        return entry

    def self_play_options(self, generation: int) -> dict[str, object]:
        settings = self.settings
        return {
            "network": self.folder / "latest.fnet",
            "games": settings.games,
            "playouts": settings.playouts,
            "seed": settings.seed * 1_000_000 + generation,
            "out": self.data_folder(generation),
        }

    def play(self, generation: int) -> int:
        settings = self.settings
        self.engine.self_play(self.self_play_options(generation), settings.sizes)
        positions = self.window.add(self.data_files(generation))
        if positions == 0:
            raise Refusal("the games end before their first move, so there is nothing to learn")
        # The first generations are soon worthless.
        self.window.keep_latest(min(settings.window, 2 + generation // 3))
        return positions

    def learn(self, generation: int, positions: int) -> dict[str, float]:
        """Games make full use of every thread and learning does not, so some threads play the next
        generation's games meanwhile. They help with the learning if those run out."""
        settings = self.settings
        random = np.random.default_rng([settings.seed, generation])
        spare = settings.threads // 2 if self.learner.device == "cpu" else settings.threads - 1
        next_games = self.self_play_options(generation + 1)
        with self.engine.self_play_meanwhile(next_games, settings.sizes, spare) as threads_playing:

            def draw() -> Records:
                torch.set_num_threads(settings.threads - threads_playing())
                return self.window.draw(random)

            return self.learner.train(draw, positions, settings.rate)

    def write_latest(self) -> None:
        replace_file(self.folder / "latest.fnet", export(self.learner.average))

    def challenge(self, entry: dict[str, Any]) -> None:
        networks = [self.folder / "latest.fnet", self.folder / "best.fnet"]
        score = self.engine.match(
            networks, self.match_games, self.settings.match_games, entry["generation"]
        )
        problems = gate.read_suite()
        entry["gate"] = [gate.count_solved(self.engine, network, problems) for network in networks]
        elo = max([0.0, *(old["elo"] for old in self.history if is_crowned(old))]) + score.elo()
        entry["match"] = [score.points, score.games]
        entry["elo"] = elo
        entry["elo_interval"] = [elo - score.elo_margin(), elo + score.elo_margin()]
        entry["core_hours"] = self.hours_before + core_hours_used()

    def crown(self) -> None:
        replace_file(self.folder / "best.fnet", export(self.learner.average))
        Checkpoint(self.learner.average, self.history).save(self.folder / "best.npz")

    def save(self) -> None:
        """The other files follow from the checkpoint, so a restart can write them again."""
        checkpoint = Checkpoint(self.learner.average, self.history, self.learner.state())
        checkpoint.save(self.folder / "checkpoint.npz")
        lines = "".join(json.dumps(entry) + "\n" for entry in self.history)
        replace_file(self.folder / "history.jsonl", lines.encode())
        if self.history and "match" in self.history[-1]:
            if is_crowned(self.history[-1]):
                self.crown()
            replace_file(self.folder / "elo.png", progress_plot(self.history))
