"""Soft linkages, and how far they are from being proofs.

Every matrix has a row and a column for each atom, under any leading batch dimensions. Entry
`[p, n]` belongs to the link or edge from p to n.
"""

import torch
from torch import Tensor
from torch.nn.functional import pad

MASKED = -1e4  # Not infinite: rows of negative atoms are wholly masked, and would become NaN.


def sinkhorn(scores: Tensor, allowed: Tensor, rounds: int) -> Tensor:
    """The logarithm of a nearly doubly stochastic matrix over the `allowed` links."""
    scores = scores.where(allowed, MASKED)
    for _ in range(rounds):
        scores = scores.log_softmax(-1).where(allowed, MASKED)
        scores = scores.log_softmax(-2).where(allowed, MASKED)
    return scores


def crossing(links: Tensor) -> Tensor:
    """For each pair of atoms, the total weight of the links that would cross a link between them.

    Those have one end strictly between the two, and the other neither between nor at them.
    """
    below = pad((links + links.mT).cumsum(-1).cumsum(-2), (1, 0, 1, 0))
    rows = below[..., -1]
    one_end_between = rows[..., None, :-1] - rows[..., 1:, None]
    both_ends_within = (
        below.diagonal(1, -2, -1)[..., None, :]
        + below.diagonal(-1, -2, -1)[..., :, None]
        - below[..., 1:, 1:]
        - below[..., :-1, :-1].mT
    )
    upper = (one_end_between - both_ends_within).triu(1)
    return upper + upper.mT


def structural(links: Tensor, regular: Tensor, lambek: Tensor) -> dict[str, Tensor]:
    """The three losses, summed over the batch. On a 0/1 linkage they are 0 just if T1–T3 hold."""
    paths = power = links + regular
    for _ in range((links.shape[-1] - 1).bit_length()):
        paths, power = paths + power @ paths, power @ power
    return {
        "l1": (links * crossing(links)).sum() / 2,
        "l2": paths.diagonal(0, -2, -1).log1p().sum(),
        "l3": (torch.relu(1 - paths) * lambek).sum(),
    }
