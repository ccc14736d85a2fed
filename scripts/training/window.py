"""Deals the positions of the latest generations out in batches."""

from collections import Counter
from typing import Any

import numpy as np

from .data import Positions, Records, Size, is_plain_go

# A variant with a small share of a batch is forgotten.
MOST_SHARE_OF_GO = 0.5


def batch_size(size: Size) -> int:
    """About equal work on every board, and little enough to stay in a processor's cache."""
    return max(32, 128 * 81 // (size[0] * size[1]))


class Pool:
    """Positions of one kind, by generation."""

    def __init__(self) -> None:
        self.generations: list[Positions] = []

    def counts(self) -> Counter[Size]:
        counts: Counter[Size] = Counter()
        for generation in self.generations:
            counts.update({size: len(records) for size, records in generation.items()})
        return +counts

    def rows(self, size: Size, number: int, random: Any) -> list[Records]:
        """Every position of that size is equally likely."""
        if number == 0:
            return []
        sources = [g[size] for g in self.generations if len(g.get(size, ()))]
        lengths = np.array([len(source) for source in sources])
        shares = random.multinomial(number, lengths / lengths.sum())
        return [s[random.integers(len(s), size=share)] for s, share in zip(sources, shares)]


class Window:
    def __init__(self) -> None:
        self.go, self.variants = Pool(), Pool()

    def add(self, positions: Positions) -> None:
        """Takes in a generation."""
        self.go.generations.append({size: r[is_plain_go(r)] for size, r in positions.items()})
        self.variants.generations.append({s: r[~is_plain_go(r)] for s, r in positions.items()})

    def keep_latest(self, generations: int) -> None:
        for pool in (self.go, self.variants):
            del pool.generations[:-generations]

    def filled_generations(self) -> int:
        return sum(map(bool, self.go.generations))

    def draw(self, random: Any) -> Records:
        """A batch, of one size and in one random symmetry. At least half of it is of the variants,
        unless there are none at all."""
        go, variants = self.go.counts(), self.variants.counts()
        sizes = list(variants or go)
        batches = np.array([(go[size] + variants[size]) / batch_size(size) for size in sizes])
        size = sizes[random.choice(len(sizes), p=batches / batches.sum())]
        share = min(MOST_SHARE_OF_GO, go[size] / (go[size] + variants[size])) if variants else 1
        of_go = int(share * batch_size(size))
        rows = self.go.rows(size, of_go, random)
        rows += self.variants.rows(size, batch_size(size) - of_go, random)
        return turned(np.concatenate(rows), int(random.integers(8)))


def turned(records: Records, symmetry: int) -> Records:
    for name in ["planes", "policy", "ownership"]:
        boards = records[name]
        if symmetry & 1:
            boards = boards[:, :, ::-1]
        if symmetry & 2:
            boards = boards[:, ::-1, :]
        if symmetry & 4 and boards.shape[1] == boards.shape[2]:
            boards = boards.transpose(0, 2, 1)
        records[name] = boards.copy()
    return records
