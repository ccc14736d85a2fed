"""Writes a checkpoint as an 8-bit network, with ranges that keep it near to its floats.

The range of a layer's activations decides how the next layer's weights are rounded. Some roundings
harm the result much more than others, so each range is nudged at random, and kept where that helps.
"""

import argparse
import copy
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from . import data
from .checkpoint import Checkpoint
from .engine import Engine
from .export import MOST_ACTIVATION, calibrate, export, rounded_layer, step_of
from .files import replace_file
from .launch import ROOT, core_count, launch, positive
from .model import Inputs, Layer, Model, Outputs
from .towers import shares_of
from .window import batch_size

NUDGE = 0.02
MOST_POSITIONS_OF_A_SIZE = 240


def round_activations(layer: Layer, _: Tensor, outputs: Tensor) -> None:
    step = step_of(layer)[:, None, None]
    outputs.div_(step).round_().clamp_(max=MOST_ACTIVATION).mul_(step)


class RoundedModel:
    """Does in floats what the engine does with a model's export."""

    def __init__(self, model: Model) -> None:
        self.exact, self.model = model.layers(), copy.deepcopy(model)
        for index, layer in enumerate(self.model.layers()):
            layer.observer = partial(round_activations, self.exact[index])
            self.round_weights(index)

    def round_weights(self, index: int) -> None:
        input_step = step_of(self.exact[index - 1]) if index else torch.ones(data.PLANES)
        counts, weight_step, bias = rounded_layer(self.exact[index], input_step)
        weight = counts * weight_step[:, None, None, None] / input_step
        convolution = self.model.layers()[index].convolution
        convolution.weight.copy_(weight.permute(0, 3, 1, 2))
        convolution.bias.copy_(bias)

    def set_ceiling(self, index: int, ceiling: Tensor) -> None:
        self.exact[index].ceiling.copy_(ceiling)
        self.round_weights(index + 1)


def distance(one: Outputs, other: Outputs) -> float:
    """In the score, on the scale that it has in the losses, and in the chances of the endings."""
    side = one.ownership_logits.shape[1] ** 0.5
    chances = (one.log_endings().exp() - other.log_endings().exp()).abs().sum(1) / 2
    return float(((one.margin - other.margin).abs() / side + chances).mean())


@torch.no_grad()
def tune(model: Model, batches: Sequence[Inputs], rounds: int) -> tuple[float, float]:
    """Changes only the ceilings, and returns the mean distance before and after."""
    rounded, targets = RoundedModel(model), [model(inputs) for inputs in batches]

    def error() -> float:
        return sum(map(distance, map(rounded.model, batches), targets)) / len(batches)

    first = least = error()
    for index, layer in rounds * list(enumerate(model.layers()[:-1])):
        old = layer.ceiling.clone()
        rounded.set_ceiling(index, old * torch.empty_like(old).uniform_(1 - NUDGE, 1 + NUDGE))
        if (found := error()) < least:
            least = found
        else:
            rounded.set_ceiling(index, old)
    return first, least


def batches_of(positions: data.Positions) -> list[Inputs]:
    batches = []
    for size, records in positions.items():
        kept, step = records[:: 1 + len(records) // MOST_POSITIONS_OF_A_SIZE], batch_size(size)
        batches += [Inputs.of(kept[at : at + step], "cpu") for at in range(0, len(kept), step)]
    return batches


def played_positions(checkpoint: Checkpoint, settings: argparse.Namespace) -> data.Positions:
    with tempfile.TemporaryDirectory() as folder:
        network = Path(folder, "network.fnet")
        network.write_bytes(export(*checkpoint.models))
        options = {"network": network, "games": settings.games, "seed": 1}
        engine = Engine(settings.engine, core_count(), {})
        return engine.unsearched_positions(options, settings.sizes)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/export", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("checkpoint", type=Path)
    add("folder", type=Path, help="gets best.fnet, and best.npz with the new ranges")
    add("--games", type=positive(int), default=400, metavar="N", help="to tune on; default 400")
    add("--sizes", default="9,13,19", metavar="LIST", help="of those games; default 9,13,19")
    add("--rounds", type=positive(int), default=6, metavar="N", help="of nudges; default 6")
    add("--engine", type=Path, default=ROOT / "build/fafnir", metavar="FILE", help="the program")
    settings = parser.parse_args()
    torch.manual_seed(1)
    checkpoint = Checkpoint.load(settings.checkpoint)
    shares = shares_of(played_positions(checkpoint, settings), len(checkpoint.models))
    for number, (model, share) in enumerate(zip(checkpoint.models, shares), 1):
        if batches := batches_of(share):
            calibrate(model, batches)
            before, after = tune(model, batches, settings.rounds)
            print(f"tower {number}: the error went from {before:.3f} to {after:.3f}", flush=True)
    settings.folder.mkdir(parents=True, exist_ok=True)
    replace_file(settings.folder / "best.fnet", export(*checkpoint.models))
    Checkpoint(checkpoint.models, checkpoint.history).save(settings.folder / "best.npz")


if __name__ == "__main__":
    launch(main, "scripts/export")
