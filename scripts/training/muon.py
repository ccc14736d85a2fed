"""The optimiser of the inner layers: Keller Jordan's Muon, on centred inputs."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
WEIGHT_DECAY = 0.08
# The share of a batch in the running mean of a layer's inputs.
MEAN_RATE = 0.02


def orthogonalized(matrix: Tensor) -> Tensor:
    """Brings all singular values near 1, by a Newton-Schulz iteration."""
    x = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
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
        few = inputs[0][:16]
        self.mean.lerp_(few.mean((0, 2, 3)) if few.dim() == 4 else few.mean(0), MEAN_RATE)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        taps = [1] * (self.weight.dim() - 2)
        mean = self.mean.view(1, -1, *taps)
        gradient = self.weight.grad - self.bias.grad.view(-1, 1, *taps) * mean
        self.velocity.mul_(MOMENTUM).add_(gradient)
        direction = (gradient + MOMENTUM * self.velocity).flatten(1)
        # Scaled so that the rate means what it does to Adam.
        size = 0.2 * direction.shape[1] ** 0.5
        update = size * orthogonalized(direction).view(self.weight.shape)
        change = -rate * (update + WEIGHT_DECAY * self.weight)
        self.weight.add_(change)
        self.bias.sub_((change * mean).flatten(1).sum(1))
