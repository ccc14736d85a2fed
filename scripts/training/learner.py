"""Gradient descent on the positions of a window."""

import copy
from collections.abc import Callable

import torch
from torch import Tensor

from . import vnni
from .checkpoint import taken_from, under
from .data import Records
from .export import calibrate
from .losses import LOSS_WEIGHTS, losses
from .model import Inputs, Model
from .muon import Muon, step_all

WAKING_RATE = 10
CALIBRATION_BATCHES = 16


class Learner:
    """The inner layers learn by Muon, the last ones and the biases by Adam. What plays is
    `average`, a moving average of the weights, which is rid of the last steps' noise."""

    def __init__(self, model: Model, device: str) -> None:
        self.device, self.in_8_bits = device, vnni.is_usable(device)
        self.model = model.to(device)
        self.average = copy.deepcopy(self.model)
        last = {id(model.points.weight), id(model.whole_board.weight)}
        others = [p for p in model.parameters() if p.dim() == 1 or id(p) in last]
        self.adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, foreach=True)
        self.muons = [Muon(model.hidden, model.hidden.bias)]
        for layer in model.layers():
            modules = [layer.convolution] + ([layer.context] if layer.context else [])
            self.muons += [Muon(module, layer.convolution.bias) for module in modules]

    def train(self, draw: Callable[[], Records], positions: float, rate: float) -> dict[str, float]:
        """Learns from the batches that `draw` deals, and returns the mean losses."""
        sums = dict.fromkeys(LOSS_WEIGHTS, 0.0)
        seen = 0
        for model in (self.model, self.average):
            model.begin_fates()
        while seen < positions:
            records = draw()
            outputs = self.model(Inputs.of(records, self.device), self.in_8_bits)
            parts = losses(outputs, records, self.device)
            self.model.zero_grad()
            torch.stack([LOSS_WEIGHTS[name] * parts[name] for name in parts]).sum().backward()
            self.step(rate, share_in_average=min(1.0, 3 * len(records) / positions))
            seen += len(records)
            for name, loss in parts.items():
                sums[name] += loss.item() * len(records)
        batches = [Inputs.of(draw(), self.device) for _ in range(CALIBRATION_BATCHES)]
        calibrate(self.average, batches)
        return {name: total / seen for name, total in sums.items()}

    @torch.no_grad()
    def step(self, rate: float, share_in_average: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 4.0)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        step_all(self.muons, rate)
        self.wake_silent_units(rate)
        for mean, weight in zip(self.average.parameters(), self.model.parameters()):
            mean.lerp_(weight, share_in_average)

    def wake_silent_units(self, rate: float) -> None:
        """A unit that fired nowhere in a batch gets no gradient, and would stay silent for ever."""
        for unit in [self.model.hidden, *(layer.convolution for layer in self.model.layers())]:
            unit.bias.add_(unit.bias.grad == 0, alpha=WAKING_RATE * rate)

    def state(self) -> dict[str, Tensor]:
        state = under("model", self.model.state_dict())
        for i, muon in enumerate(self.muons):
            state.update(under(f"muon{i}", {"velocity": muon.velocity, "mean": muon.mean}))
        for i, moments in self.adam.state_dict()["state"].items():
            state.update(under(f"adam{i}", moments))
        return state

    def restore(self, state: dict[str, Tensor]) -> None:
        self.model.load_state_dict(taken_from("model", state))
        for i, muon in enumerate(self.muons):
            muon.velocity.copy_(state[f"muon{i}/velocity"])
            muon.mean.copy_(state[f"muon{i}/mean"])
        adam = self.adam.state_dict()
        for i in adam["param_groups"][0]["params"]:
            if moments := taken_from(f"adam{i}", state):
                adam["state"][i] = moments
        self.adam.load_state_dict(adam)
