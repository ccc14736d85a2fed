"""The optimiser of the inner layers: Keller Jordan's Muon, on centred inputs."""

from collections import defaultdict

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
WEIGHT_DECAY = 0.08
# The share of a batch in the running mean of a layer's inputs.
MEAN_RATE = 0.02


def orthogonalized(matrices: Tensor) -> Tensor:
    """Brings all singular values near 1, by a Newton-Schulz iteration."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon:
    """For one module's weights. Its inputs are all positive, so a plain step would shift the mean
    of its outputs, and that soon silences whole layers. Here `bias` makes up for the shift."""

    def __init__(self, module: nn.Module, bias: Tensor) -> None:
        self.weight = module.weight
        self.bias = bias
        self.velocity = torch.zeros_like(self.weight)
        self.mean = self.weight.new_zeros(self.weight.shape[1])
        module.register_forward_pre_hook(self.observe)

    @torch.no_grad()
    def observe(self, _: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        few = inputs[0][:8].float()
        self.mean.lerp_(few.mean((0, 2, 3)) if few.dim() == 4 else few.mean(0), MEAN_RATE)

    def spread_mean(self) -> Tensor:
        return self.mean.view(1, -1, *[1] * (self.weight.dim() - 2))

    def direction(self) -> Tensor:
        of_bias = self.bias.grad.view(-1, *[1] * (self.weight.dim() - 1))
        gradient = self.weight.grad.addcmul(of_bias, self.spread_mean(), value=-1)
        self.velocity.mul_(MOMENTUM).add_(gradient)
        return gradient.add_(self.velocity, alpha=MOMENTUM).flatten(1)

    def move(self, direction: Tensor, rate: float) -> None:
        # Scaled so that the rate means what it does to Adam.
        size = 0.2 * direction.shape[1] ** 0.5
        change = self.weight * (-rate * WEIGHT_DECAY)
        change.add_(direction.view(self.weight.shape), alpha=-rate * size)
        self.weight.add_(change)
        self.bias.sub_(change.mul_(self.spread_mean()).sum(tuple(range(1, change.dim()))))


@torch.no_grad()
def step_all(muons: list[Muon], rate: float) -> None:
    """The matrices are small, so those of one shape are worked on together."""
    by_shape = defaultdict(list)
    for muon in muons:
        by_shape[muon.weight.shape].append(muon)
    for alike in by_shape.values():
        directions = orthogonalized(torch.stack([muon.direction() for muon in alike]))
        for muon, direction in zip(alike, directions):
            muon.move(direction, rate)
