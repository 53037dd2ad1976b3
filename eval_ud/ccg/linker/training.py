"""Trains a linker, with gold links or without."""

import random
from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor

from eval_ud.ccg.linker.batches import Batch, Vocabulary, batch, groups
from eval_ud.ccg.linker.losses import sinkhorn, structural
from eval_ud.ccg.linker.model import Linker
from eval_ud.ccg.linker.settings import Training
from eval_ud.ccg.nets import Net
from eval_ud.progress import mapped, progress

LEARNING_RATE = 1e-3  # At the start. It falls to 0 in a straight line.
SINKHORN_ROUNDS = 10
STRUCTURAL_WEIGHT = 0.1  # Beside `nll`.


def train(nets: Sequence[Net], training: Training) -> Linker:
    """A linker trained on the nets' frames, and on their linkages if `nll` is among the losses.

    On one machine, one seed gives the same weights. The caller's random state is left alone.
    """
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(training.seed)
        linker = Linker(Vocabulary.of(nets), training.enhancements)
        make = partial(
            batch,
            vocabulary=linker.vocabulary,
            enhancements=linker.enhancements,
            gold="nll" in training.losses,
        )
        batches = mapped("Filtering links", make, [[nets[at] for at in g] for g in groups(nets)])
        _fit(linker.network, batches, training)
    return linker


def _fit(network: torch.nn.Module, batches: list[Batch], training: Training) -> None:
    parameters = list(network.parameters())
    optimizer = torch.optim.AdamW(parameters, LEARNING_RATE, fused=True)
    steps, order = training.epochs * len(batches), random.Random(training.seed)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    with progress("Training", steps) as advance:
        for _ in range(training.epochs):
            order.shuffle(batches)
            for inputs in batches:
                optimizer.zero_grad()
                _loss(network(inputs), inputs, training.losses).backward()
                torch.nn.utils.clip_grad_norm_(parameters, 1, foreach=True)
                optimizer.step()
                schedule.step()
                advance(1)


def _loss(scores: Tensor, inputs: Batch, names: Sequence[str]) -> Tensor:
    """The loss for each link of the batch."""
    gumbel = -torch.empty_like(scores).exponential_().clamp(min=1e-20).log()
    logs = sinkhorn(scores + gumbel, inputs.allowed, SINKHORN_ROUNDS)
    loss = -logs[inputs.gold].sum()
    if wanted := [name for name in names if name != "nll"]:
        losses = structural(logs.exp(), inputs.regular, inputs.lambek)
        weight = STRUCTURAL_WEIGHT if "nll" in names else 1
        loss = loss + weight * sum(losses[name] for name in wanted)
    return loss / (inputs.present.sum() / 2)
