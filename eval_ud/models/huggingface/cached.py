"""The fast engine, for decoders whose every layer attends to the whole text.

It computes the prompts' shared prefix once, reads the rest in small groups that go on from where
the group before began alike, writes into a cache that never moves, and drops finished rows.
"""

import inspect
import mmap
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import prod
from os.path import commonprefix
from typing import Any

import torch
from transformers.cache_utils import Cache, DynamicCache, DynamicLayer

from eval_ud.models.huggingface.engine import Engine, IsDone, Job, positions

# The tokens read at a time, and the most in a prompt that is read with others. A longer one keeps
# a processor busy by itself, and alone it can take over more from the prompt before it.
_GROUPS, _GPU_GROUPS = {"cpu": (768, 128)}, (16_384, 16_384)


class CachedEngine(Engine):
    @staticmethod
    def suits(model: Any) -> bool:
        """Whether padding in the middle of a row is harmless, as it is with explicit positions."""
        takes = inspect.signature(model.forward).parameters
        return (
            not model.config.is_encoder_decoder
            and {"cache", "position_ids", "logits_to_keep"} <= takes.keys()
            and "local" not in getattr(model.config, "attention_layers", ())
            and all(
                type(layer) is DynamicLayer for layer in DynamicCache(config=model.config).layers
            )
        )

    @torch.inference_mode()
    def share(self, prefix: Sequence[int]) -> None:
        self._prefix_ids = list(prefix)
        self._prefix: Any = DynamicCache(config=self.model.config)
        if prefix:
            self._forward(*self.pad([prefix], "left"), self._prefix)

    @torch.inference_mode()
    def complete(self, jobs: Sequence[Job], is_done: IsDone) -> Iterator[tuple[Job, list[int]]]:
        cache, mask, logits = self._read(jobs, room=max(job.cap for job in jobs))
        rows: list[tuple[Job, list[int]]] = [(job, []) for job in jobs]
        while True:
            tokens = logits[:, -1].argmax(1, keepdim=True)
            going = []
            for place, ((job, new), [token]) in enumerate(zip(rows, tokens.tolist(), strict=True)):
                new.append(token)
                if len(new) >= job.cap or is_done(job, new):
                    yield job, new
                else:
                    going.append(place)
            if not going:
                return
            if len(going) < len(rows):
                kept = _close_ranks(going)
                cache.batch_select_indices(torch.tensor(kept, device=mask.device))
                rows, tokens, mask = [rows[place] for place in kept], tokens[kept], mask[kept]
            mask = torch.cat([mask, torch.ones_like(tokens)], 1)
            logits = self._forward(tokens, mask, cache)

    def ending_logits(
        self, jobs: Sequence[Job], endings: torch.Tensor, counted: torch.Tensor
    ) -> torch.Tensor:
        cache, mask, first = self._read(jobs, room=endings.shape[1])
        owners = [row for row, job in enumerate(jobs) for _ in job.endings]
        cache.batch_select_indices(torch.tensor(owners, device=mask.device))
        mask = torch.cat([mask[owners], counted], 1)
        rest = self._forward(endings, mask, cache, keep=endings.shape[1])
        return torch.cat([first[owners], rest[:, :-1]], 1)

    def _read(self, jobs: Sequence[Job], room: int) -> tuple[Cache, torch.Tensor, torch.Tensor]:
        """The cache and the mask after the prompts, and the logits for each row's next token."""
        width = max(len(job.ids) for job in jobs)
        layers = [_FixedLayer(len(jobs), width, room) for _ in self._prefix.layers]
        mask = torch.zeros(len(jobs), width, dtype=torch.long, device=self.model.device)
        logits: dict[int, torch.Tensor] = {}
        # In this order, prompts that start alike are neighbours, as a sentence's two versions are.
        waiting = sorted(range(len(jobs)), key=lambda row: jobs[row].ids)
        known, states = self._prefix_ids, list(map(_states, self._prefix.layers))
        while waiting:
            rows = self._group(jobs, waiting)
            del waiting[: len(rows)]
            shared = len(commonprefix([known, *(jobs[row].ids[:-1] for row in rows)]))
            ids, own = self.pad([jobs[row].ids[shared:] for row in rows], "left")
            own = torch.cat([own.new_ones(len(own), shared), own], 1)
            cache: Any = DynamicCache(config=self.model.config)
            for layer, both in zip(cache.layers, states if shared else (), strict=False):
                layer.update(*(each[:, :, :shared].expand(len(ids), -1, -1, -1) for each in both))
            logits.update(zip(rows, self._forward(ids, own, cache), strict=True))
            mask[rows, -own.shape[1] :] = own
            for fixed, layer in zip(layers, cache.layers, strict=True):
                fixed.fill(rows, _states(layer))
            longest = int(own.sum(1).argmax())  # Its row has no padding.
            known = jobs[rows[longest]].ids
            states = [_states(layer, slice(longest, longest + 1)) for layer in cache.layers]
        return Cache(layers=list(layers)), mask, torch.stack([logits[r] for r in range(len(jobs))])

    def _group(self, jobs: Sequence[Job], waiting: list[int]) -> list[int]:
        """The first of the waiting rows: as many as are best read together."""
        budget, widest = _GROUPS.get(self.model.device.type, _GPU_GROUPS)
        widths = accumulate((len(jobs[row].ids) - len(self._prefix_ids) for row in waiting), max)
        fitting = (
            size * width <= budget and width <= widest for size, width in enumerate(widths, 1)
        )
        return waiting[: sum(fitting) or 1]

    def _forward(
        self, ids: torch.Tensor, mask: torch.Tensor, cache: Cache, keep: int = 1
    ) -> torch.Tensor:
        logits: torch.Tensor = self.model(
            ids,
            attention_mask=mask,
            position_ids=positions(mask)[:, -ids.shape[1] :],
            cache=cache,
            use_cache=True,
            logits_to_keep=keep,
        ).logits
        return logits


class _FixedLayer(DynamicLayer):
    """A layer's keys and values with room to grow. Its base class copies them at every token."""

    def __init__(self, rows: int, width: int, room: int) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._rows, self._used, self._room = rows, width, room
        self._buffers: list[torch.Tensor] = []

    def fill(self, rows: list[int], states: Sequence[torch.Tensor]) -> None:
        """Put in what the prompts of some rows left, aligned at their ends."""
        size = self._used + self._room
        self._buffers = self._buffers or [
            _zeros(each, self._rows, each.shape[1], size, each.shape[3]) for each in states
        ]
        for buffer, each in zip(self._buffers, states, strict=True):
            buffer[rows, :, self._used - each.shape[2] : self._used] = each

    def update(self, *states: Any, **_: Any) -> tuple[torch.Tensor, torch.Tensor]:
        start, self._used = self._used, self._used + states[0].shape[2]
        for buffer, each in zip(self._buffers, states[:2], strict=True):
            buffer[:, :, start : self._used] = each
        keys, values = (buffer[:, :, : self._used] for buffer in self._buffers)
        return keys, values

    def get_seq_length(self) -> int:
        return self._used

    def batch_select_indices(self, indices: torch.Tensor) -> None:
        if len(indices) > len(self._buffers[0]):
            self._buffers = [buffer[indices] for buffer in self._buffers]
            return
        moved = torch.nonzero(indices != torch.arange(len(indices), device=indices.device))[:, 0]
        for buffer in self._buffers:
            buffer[moved, :, : self._used] = buffer[indices[moved], :, : self._used]
        self._buffers = [buffer[: len(indices)] for buffer in self._buffers]


def _states(layer: Any, rows: slice = slice(None)) -> list[torch.Tensor]:
    return [layer.keys[rows], layer.values[rows]] if layer.is_initialized else []


def _zeros(like: torch.Tensor, *shape: int) -> torch.Tensor:
    if like.device.type != "cpu":
        return like.new_zeros(shape)
    # Mapped zeros cost neither time nor memory until they are written, and padding never is.
    untouched = mmap.mmap(-1, prod(shape) * like.itemsize, access=mmap.ACCESS_COPY)
    return torch.frombuffer(untouched, dtype=like.dtype).view(shape)


def _close_ranks(going: list[int]) -> list[int]:
    """The rows that go on, in an order that leaves most of them in their places."""
    spare, present = [row for row in going if row >= len(going)], set(going)
    return [row if row in present else spare.pop() for row in range(len(going))]
