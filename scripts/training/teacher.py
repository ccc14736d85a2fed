"""Labels the positions of our own games with a KataGo network's evaluations.

Every position is shown as one under territory rules. All that such a network then needs is among
our own planes, and its komi is our score offset. Moves before the last two are left out, which it
is trained to allow. A treasure is a hole in the board.
"""

from pathlib import Path

import numpy as np
import torch

from . import data, katago
from .data import Positions, Records, has
from .window import batch_size

# Its planes, each with the one of ours that holds the same: the board and the stones, liberties,
# the ko, the last moves, and ladders now and in the last two positions.
PLANE_SOURCES = {
    0: 0, 1: 1, 2: 2, 3: 4, 4: 5, 5: 6, 6: 14, 9: 15, 10: 16, 14: 9, 15: 9, 16: 9, 17: 10,
}  # fmt: skip
LAST_MOVE_WAS_PASS, KOMI, BY_TERRITORY, SEKI_TAX, PASS_ENDS_PLAY = 0, 5, 9, 10, 14
# By area the dame are points, so the teacher's wish to pass is no guide there.
MOST_PASS_BY_AREA = 0.02
# In Treasure Go, about the power of the teacher's policy that best predicts a search's result.
SAY_IN_A_COUNT = 0.35
# It has no veto, since it cannot see why a move at a treasure is good.
LEAST_ADVICE = 0.003
# It has hardly met a greater komi. Beyond this its lead and its ownership part, at times by
# hundreds of points, and it may name the wrong winner.
MOST_KOMI = 100


def is_judged_alike(records: Records) -> np.ndarray:
    """The teacher knows nothing of dragons, of a huge komi, or of a game that is over or counted
    as it stands."""
    flags = (data.HAS_DRAGONS, data.COUNTS_AS_IT_STANDS, data.TWO_PASSES)
    has_huge_komi = abs(records["score_offset"]) > MOST_KOMI
    return ~np.logical_or.reduce([has_huge_komi, *(has(records, flag) for flag in flags)])


def is_searched(records: Records) -> np.ndarray:
    return records["policy"].any((1, 2)) | (records["pass"] > 0)


def advised(searched: np.ndarray, advice: np.ndarray, count_chance: np.ndarray) -> np.ndarray:
    """The teacher ignores treasures, so a sum of the two policies would ruin the play. In their
    product the search keeps its veto, and the teacher has a say as far as a count is likely."""
    say = SAY_IN_A_COUNT * count_chance[:, None]
    product = searched ** (1 - say / 2) * (advice + LEAST_ADVICE) ** say
    shares: np.ndarray = product / product.sum(1, keepdims=True).clip(min=1e-9)
    return shares


def add_policy(records: Records, advice: np.ndarray) -> None:
    searched = np.column_stack([records["policy"].reshape(len(records), -1), records["pass"]])
    count_chance = 1 - records["forecast_treasure_win"] - records["forecast_treasure_loss"]
    with_treasures = advised(searched, advice, count_chance.clip(0, 1))
    policy = np.where(data.is_plain_go(records)[:, None], advice, with_treasures)
    taught = has(records, data.BY_TERRITORY) | (advice[:, -1] < MOST_PASS_BY_AREA)
    shares = (0xFFFF * policy[taught]).round()
    records["policy"][taught] = shares[:, :-1].reshape(-1, *records["policy"].shape[1:])
    records["pass"][taught] = shares[:, -1]


class Teacher:
    def __init__(self, path: Path, device: str) -> None:
        self.network = katago.Network.load(path, device)

    def evaluate(self, records: Records) -> katago.Evaluation:
        words = torch.from_numpy(records["planes"].astype(np.int32))
        planes = torch.zeros(len(words), katago.PLANES, *words.shape[1:])
        for theirs, ours in PLANE_SOURCES.items():
            planes[:, theirs] = words >> ours & 1
        numbers = torch.zeros(len(words), katago.GLOBALS)
        passed = torch.from_numpy(has(records, data.ONE_PASS))
        numbers[:, LAST_MOVE_WAS_PASS] = numbers[:, PASS_ENDS_PLAY] = passed
        numbers[:, KOMI] = torch.from_numpy(records["score_offset"] / katago.POINTS)
        numbers[:, BY_TERRITORY] = numbers[:, SEKI_TAX] = 1
        evaluation: katago.Evaluation = self.network(planes, numbers)
        is_illegal = (words >> data.PLAYABLE & 1).flatten(1) == 0
        evaluation.policy_logits[:, :-1].masked_fill_(is_illegal, -torch.inf)
        return evaluation

    def label_batch(self, records: Records) -> Records:
        """Go gets all of its targets from the teacher, and Treasure Go the ownership and advice."""
        evaluation, records = self.evaluate(records), records.copy()
        is_open = records["planes"] >> data.OPEN & 1 == 1
        records["ownership"][is_open] = (127 * evaluation.ownership).round().numpy()[is_open]
        go = data.is_plain_go(records)
        for name, values in [("win", evaluation.win), ("margin", evaluation.lead)]:
            records[name][go] = records[f"forecast_{name}"][go] = values.numpy()[go]
        add_policy(records, evaluation.policy_logits.softmax(1).numpy())
        return records

    def label(self, positions: Positions) -> Positions:
        """A position that it cannot judge keeps its game's targets, if it was searched."""
        labelled = {}
        for size, records in positions.items():
            alike = is_judged_alike(records)
            parts = [records[~alike & (is_searched(records) | has(records, data.TWO_PASSES))]]
            rest, step = records[alike], batch_size(size) // 4
            parts += [self.label_batch(rest[at : at + step]) for at in range(0, len(rest), step)]
            labelled[size] = np.concatenate(parts)
        return labelled
