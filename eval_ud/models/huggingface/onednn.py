"""Faster matrix products on x86 processors.

PyTorch gives float32 products to MKL, which is slow on AMD's: 22 ms against oneDNN's 8 ms for one
layer of a small model. These are the operators that `torch.compile` would pick, without its wait.
"""

from functools import partial

import torch

# Weights laid out for oneDNN are twice as fast on a few rows, but they are a second copy.
_MOST_COPIED = 2**29  # Parameters.


def accelerate(model: torch.nn.Module) -> None:
    """Reroute the model's plain float32 linear layers, where the processor gains by it."""
    capability = torch.backends.cpu.get_cpu_capability()
    if not (torch.backends.mkldnn.is_available() and capability.startswith("AVX")):
        return
    small = sum(each.numel() for each in model.parameters()) <= _MOST_COPIED
    for layer in model.modules():
        if type(layer) is torch.nn.Linear and layer.weight.dtype == torch.float32:
            weight = layer.weight.detach()
            weight = torch.ops.mkldnn._reorder_linear_weight(weight, 64) if small else weight
            layer.forward = partial(_linear, weight, layer.bias)  # type: ignore[method-assign]


def _linear(weight: torch.Tensor, bias: torch.Tensor | None, rows: torch.Tensor) -> torch.Tensor:
    product: torch.Tensor = torch.ops.mkldnn._linear_pointwise(rows, weight, bias, "none", [], "")
    return product
