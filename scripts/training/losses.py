"""How far the model's outputs are from their targets."""

import torch
from torch import Tensor
from torch.nn import functional

from .data import OPEN, OUTCOME, TREASURES, Records
from .model import Outputs, field

LOSS_WEIGHTS = {"policy": 1.0, "value": 1.0, "fate": 0.3, "score": 0.3, "ownership": 3.0}
# The rest of a value target is the game's result.
SHARE_OF_FORECAST = 0.7


def plane(records: Records, index: int, device: str) -> Tensor:
    return torch.from_numpy(records["planes"] >> index & 1 == 1).to(device).flatten(1)


def value_and_score(outputs: Outputs, records: Records, device: str) -> tuple[Tensor, Tensor]:
    win, margin, treasure_win, treasure_loss = (
        field(records, name, device).lerp(
            field(records, f"forecast_{name}", device), SHARE_OF_FORECAST
        )
        for name in OUTCOME
    )
    logs = outputs.log_endings()
    endings = torch.stack(
        [treasure_win, treasure_loss, win - treasure_win, 1 - win - treasure_loss], 1
    )
    by_ending = -(endings.clamp(min=0) * logs.clamp(min=-100)).sum(1)
    by_winner = -win * logs[:, 0::2].logsumexp(1) - (1 - win) * logs[:, 1::2].logsumexp(1)
    # Data of version 1 does not say how a game with treasures ended.
    is_known = treasure_win + treasure_loss < 1.5
    # The score is learnt from a game as far as it is counted, and its margin comes so weighted.
    counted = (1 - treasure_win - treasure_loss).clamp(min=0)
    side = outputs.ownership_logits.shape[1] ** 0.5
    score = margin / counted.clamp(min=1e-3)
    errors = functional.huber_loss(outputs.margin / side, score / side, reduction="none", delta=0.5)
    return torch.where(is_known, by_ending, by_winner).mean(), (counted * errors).mean()


def fate_loss(outputs: Outputs, takers: Tensor) -> Tensor:
    """Which treasure fell, given who took one. `takers` is 1 at the mover's, -1 at the other's."""
    parts = [
        ((sign * takers > 0) * logs.log_softmax(1)).sum(1)
        for sign, logs in [(1, outputs.log_taken), (-1, outputs.log_lost)]
    ]
    return -(parts[0] + parts[1]).mean()


def losses(outputs: Outputs, records: Records, device: str) -> dict[str, Tensor]:
    points = field(records, "policy", device).flatten(1)
    policy = torch.cat([points, field(records, "pass", device)[:, None]], 1) / 0xFFFF
    owners = field(records, "ownership", device).flatten(1) / 127
    owned = (owners * plane(records, OPEN, device) + 1) / 2
    value, score = value_and_score(outputs, records, device)
    return {
        "policy": -(policy * outputs.policy_logits.log_softmax(1)).sum(1).mean(),
        "value": value,
        "fate": fate_loss(outputs, owners * plane(records, TREASURES, device)),
        "score": score,
        "ownership": functional.binary_cross_entropy_with_logits(
            2 * outputs.ownership_logits, owned
        ),
    }
