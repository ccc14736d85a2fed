"""The float weights with their history: all that training needs to go on."""

import io
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .files import Refusal, replace_file
from .model import NO_FATE, Model

FORMAT_VERSION = 4
# What the names of each tower's tensors start with.
PREFIXES = ["", "treasure_", "dragon_"]


def under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {f"{prefix}/{name}": tensor for name, tensor in tensors.items()}


def taken_from(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Undoes `under`."""
    parts = ((name.partition("/"), tensor) for name, tensor in tensors.items())
    return {rest: tensor for (first, _, rest), tensor in parts if first == prefix}


def with_fates(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """Version 1 has no outputs for treasures. They are added so as to change nothing."""

    def grown(tensor: Tensor, rows: int, value: float = 0) -> Tensor:
        return torch.cat([tensor, tensor.new_full((rows, *tensor.shape[1:]), value)])

    weights = dict(weights)
    weights["points.weight"] = grown(weights["points.weight"], 2)
    weights["points.bias"] = grown(weights["points.bias"], 2, NO_FATE)
    for part in ("weight", "bias"):
        weights[f"whole_board.{part}"] = grown(weights.pop(f"verdicts.{part}"), 1)
    return weights


def upgraded(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """From version 1. Adam's moments of the layers that grow are made to fit them."""
    tensors = dict(tensors)
    for prefix in ("weights", "learner/model"):
        names = [name for name in tensors if name.startswith(f"{prefix}/")]
        if names:
            old = {name.removeprefix(f"{prefix}/"): tensors.pop(name) for name in names}
            tensors.update(under(prefix, with_fates(old)))
    for name, tensor in tensors.items():
        if name.startswith("learner/adam") and tensor.dim() > 0 and len(tensor) in (2, 4):
            tensors[name] = torch.cat([tensor, tensor[: 2 if len(tensor) == 2 else 1]])
    return tensors


def with_input_means(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Versions before 4 have none. With zeros the export corrects nothing."""
    return tensors | {
        name.replace("convolution.weight", "input_mean"): weight.new_zeros(weight.shape[1])
        for name, weight in tensors.items()
        if name.endswith("convolution.weight")
    }


@dataclass
class Checkpoint:
    """Its file is NumPy's: unlike PyTorch's, that opens in every version and can run no code."""

    # One for all games, or one each for Go, for Treasure Go and for games with dragons.
    models: list[Model]
    # One entry for each generation.
    history: list[dict[str, Any]] = field(default_factory=list)
    # The optimiser's state for each model, which only a run's own checkpoint keeps.
    learners: list[dict[str, Tensor]] = field(default_factory=list)

    def save(self, path: Path) -> None:
        about: dict[str, Any] = {"format": FORMAT_VERSION, "history": self.history}
        tensors: dict[str, Tensor] = {}
        for prefix, model in zip(PREFIXES, self.models):
            about |= {f"{prefix}blocks": len(model.blocks), f"{prefix}channels": model.channels}
            tensors |= under(f"{prefix}weights", model.state_dict())
        for prefix, state in zip(PREFIXES, self.learners):
            tensors |= under(f"{prefix}learner", state)
        arrays = {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
        file = io.BytesIO()
        np.savez_compressed(file, about=np.array(json.dumps(about).encode()), **arrays)
        replace_file(path, file.getvalue())

    @staticmethod
    def of(about: dict[str, Any], tensors: dict[str, Tensor]) -> "Checkpoint":
        checkpoint = Checkpoint([], about["history"])
        for prefix in PREFIXES if "dragon_blocks" in about else PREFIXES[:1]:
            model = Model(about[f"{prefix}blocks"], about[f"{prefix}channels"])
            model.load_state_dict(taken_from(f"{prefix}weights", tensors))
            checkpoint.models.append(model)
            if state := taken_from(f"{prefix}learner", tensors):
                checkpoint.learners.append(state)
        return checkpoint

    @staticmethod
    def load(path: Path) -> "Checkpoint":
        file = io.BytesIO(path.read_bytes())
        try:
            arrays = dict(np.load(file))
            about = json.loads(arrays.pop("about").item())
            version = about["format"]
            if version in range(1, FORMAT_VERSION + 1):
                tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
                if version == 1:
                    tensors = upgraded(tensors)
                return Checkpoint.of(about, with_input_means(tensors) if version < 4 else tensors)
        except Exception as error:  # The libraries raise many kinds for a broken file.
            raise Refusal(f"{path} is not a whole Fafnir checkpoint") from error
        raise Refusal(f"{path}: the checkpoint format is {version}, which needs a newer Fafnir")
