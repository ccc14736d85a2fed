"""A network's towers, each with its own learner and its own positions."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .checkpoint import Checkpoint
from .data import HAS_DRAGONS, HAS_TREASURES, Positions, Records, count_of, has
from .export import export
from .learner import Learner
from .losses import LOSS_WEIGHTS
from .window import Window


def shares_of(positions: Positions, towers: int) -> list[Positions]:
    if towers == 1:
        return [positions]
    places = {
        size: np.where(has(r, HAS_DRAGONS), 2, has(r, HAS_TREASURES))
        for size, r in positions.items()
    }
    return [{size: r[places[size] == i] for size, r in positions.items()} for i in range(towers)]


class Towers:
    def __init__(self, start: Checkpoint, device: str) -> None:
        self.learners = [Learner(model, device) for model in start.models]
        for learner, state in zip(self.learners, start.learners):
            learner.restore(state)
        self.windows = [Window() for _ in self.learners]
        # Of the latest generation.
        self.counts: list[int] = []

    def add(self, positions: Positions, generations_to_keep: int) -> None:
        shares = shares_of(positions, len(self.windows))
        self.counts = list(map(count_of, shares))
        for window, share in zip(self.windows, shares):
            window.add(share)
            window.keep_latest(generations_to_keep)

    def train(
        self, draw: Callable[[Window], Records], reuse: float, rate: float
    ) -> dict[str, float]:
        """Returns the mean losses. A tower that has no new positions stays as it is."""
        means = dict.fromkeys(LOSS_WEIGHTS, 0.0)
        for learner, window, count in zip(self.learners, self.windows, self.counts):
            if count > 0:
                # With little to draw on, the same positions would come round too often.
                positions = count * min(reuse, 1 + window.filled_generations() / 2)
                for name, loss in learner.train(partial(draw, window), positions, rate).items():
                    means[name] += loss * count / sum(self.counts)
        return means

    def network(self) -> bytes:
        return export(*(learner.average for learner in self.learners))

    def checkpoint(self, history: list[dict[str, Any]], with_learners: bool) -> Checkpoint:
        states = [learner.state() for learner in self.learners if with_learners]
        return Checkpoint([learner.average for learner in self.learners], history, states)
