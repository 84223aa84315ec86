"""Low-rank adapters, saved as the model converter merges them: weight + up @ down."""

from pathlib import Path

import torch
from safetensors.torch import save_file

ADAPTERS = Path(__file__).parents[2] / "services/embedding/src/adapters"


class LowRank(torch.nn.Module):
    """A frozen linear layer and a trainable correction that starts at zero."""

    def __init__(self, frozen: torch.nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = torch.nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = torch.nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return self.frozen(states) + states @ self.down.T @ self.up.T


def attach(model: torch.nn.Module, rank: int) -> None:
    """Freezes the model, and gives every linear layer of its encoder an adapter."""
    model.requires_grad_(False)
    for name, layer in list(model.named_modules()):
        if "encoder.layer." in name and isinstance(layer, torch.nn.Linear):
            model.set_submodule(name, LowRank(layer, rank))


def trainable(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: weights for name, weights in model.named_parameters() if weights.requires_grad}


def optimiser_for(
    model: torch.nn.Module, rate: float, steps: int, own_rates: dict[str, float] | None = None
) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LRScheduler]:
    """The rate rises over the first twentieth of the steps, and then falls to nothing."""
    own_rates = own_rates or {}
    usual = [weights for name, weights in trainable(model).items() if name not in own_rates]
    apart = [{"params": [model.get_parameter(name)], "lr": own_rate} for name, own_rate in own_rates.items()]
    optimiser = torch.optim.AdamW([{"params": usual}, *apart], lr=rate)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(20 * (step + 1) / steps, 1 - step / steps))
    return optimiser, schedule


def save(model: torch.nn.Module, name: str) -> None:
    path = ADAPTERS / f"{name}.safetensors"
    save_file({name: weights.detach().contiguous() for name, weights in trainable(model).items()}, path)
    print(f"Wrote {path}")
