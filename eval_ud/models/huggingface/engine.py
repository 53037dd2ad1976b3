"""Greedy decoding and likelihoods for a batch, for any architecture."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.utils.rnn import pad_sequence

from eval_ud.prompting.questions import Prompt


class Job(NamedTuple):
    """A prompt in tokens."""

    prompt: Prompt
    ids: list[int]
    cap: int  # The most new tokens.
    endings: list[list[int]]  # Of each choice.
    opening: str  # What the chat template has already written of the reply.

    @property
    def length(self) -> int:
        return len(self.ids) + self.cap


IsDone = Callable[[Job, list[int]], bool]


class Engine:
    def __init__(self, model: Any, padding: int) -> None:
        self.model, self.padding = model, padding

    def share(self, prefix: Sequence[int]) -> None:
        """Learn that the coming prompts all start with these tokens."""

    @torch.inference_mode()
    def complete(self, jobs: Sequence[Job], is_done: IsDone) -> Iterator[tuple[Job, list[int]]]:
        """Each job with its new tokens, up to its cap or to where it is done."""
        encodes = self.model.config.is_encoder_decoder
        ids, mask = self.pad([job.ids for job in jobs], "right" if encodes else "left")
        new: list[list[int]] = [[] for _ in jobs]
        finished = [False] * len(jobs)

        def stop(sequences: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
            for row, (job, token) in enumerate(zip(jobs, sequences[:, -1].tolist(), strict=True)):
                if not finished[row]:
                    new[row].append(token)
                    finished[row] = len(new[row]) >= job.cap or is_done(job, new[row])
            return torch.tensor(finished, device=sequences.device)

        self.model.generate(
            ids,
            attention_mask=mask,
            do_sample=False,
            max_new_tokens=max(job.cap for job in jobs),
            pad_token_id=self.padding,
            stopping_criteria=[stop],
        )
        yield from zip(jobs, new, strict=True)

    @torch.inference_mode()
    def likelihoods(self, jobs: Sequence[Job]) -> list[float]:
        """The log probability of every ending of every job, in order."""
        endings, counted = self.pad([ending for job in jobs for ending in job.endings], "right")
        logits = self.ending_logits(jobs, endings, counted).float()
        chosen = logits.gather(2, endings[..., None])[..., 0] - logits.logsumexp(2)
        totals: list[float] = chosen.masked_fill(counted == 0, 0).sum(1).tolist()
        return totals

    def ending_logits(
        self, jobs: Sequence[Job], endings: torch.Tensor, counted: torch.Tensor
    ) -> torch.Tensor:
        """For each place in each ending, the logits for its token."""
        prompts = [job.ids for job in jobs for _ in job.endings]
        if self.model.config.is_encoder_decoder:
            ids, mask = self.pad(prompts, "right")
            return torch.as_tensor(self.model(ids, attention_mask=mask, labels=endings).logits)
        ids, mask = self.pad(prompts, "left")
        ids, mask = (torch.cat(both, 1)[:, :-1] for both in ((ids, endings), (mask, counted)))
        width = endings.shape[1]
        output = self.model(
            ids, attention_mask=mask, position_ids=positions(mask), logits_to_keep=width
        )
        return torch.as_tensor(output.logits[:, -width:])

    def pad(self, rows: Sequence[Sequence[int]], side: str) -> tuple[torch.Tensor, torch.Tensor]:
        """The rows as one tensor of ids, and its attention mask."""
        tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
        ids = pad_sequence(tensors, True, -1, side).to(self.model.device)
        return ids.masked_fill(ids < 0, self.padding), (ids >= 0).long()


def positions(mask: torch.Tensor) -> torch.Tensor:
    """Each token's place in its own text, wherever the padding is."""
    return (mask.cumsum(1) - 1).clamp(min=0)
