"""The float weights with their history: all that training needs to go on."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

import torch

from .files import Refusal, replace_file
from .model import Model

FORMAT_VERSION = 1


@dataclass
class Checkpoint:
    model: Model
    # One entry for each generation.
    history: list[dict[str, Any]] = field(default_factory=list)
    # The optimiser's state, which only a run's own checkpoint keeps.
    learner: Optional[dict[str, Any]] = None

    def save(self, path: Path) -> None:
        contents = {
            "format": FORMAT_VERSION,
            "blocks": len(self.model.blocks),
            "channels": self.model.channels,
            "weights": self.model.state_dict(),
            "history": self.history,
            "learner": self.learner,
        }
        buffer = io.BytesIO()
        torch.save(contents, buffer)
        replace_file(path, buffer.getvalue())

    @staticmethod
    def load(path: Path) -> "Checkpoint":
        file = io.BytesIO(path.read_bytes())
        try:
            contents = torch.load(file, map_location="cpu", weights_only=True)
            version = contents["format"]
            if version == FORMAT_VERSION:
                model = Model(contents["blocks"], contents["channels"])
                model.load_state_dict(contents["weights"])
                return Checkpoint(model, contents["history"], contents["learner"])
        except Exception as error:  # PyTorch raises many kinds for a broken file.
            raise Refusal(f"{path} is not a whole Fafnir checkpoint") from error
        raise Refusal(f"{path}: the checkpoint format is {version}, which needs a newer Fafnir")
