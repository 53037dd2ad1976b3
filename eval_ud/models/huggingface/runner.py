"""Loads a model and feeds it prompts, in batches of similar length that fit in memory."""

from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import Any

import psutil
import torch
import transformers

from eval_ud.errors import EvalUDError
from eval_ud.models.backend import Arrivals, Reply
from eval_ud.models.huggingface.cached import CachedEngine
from eval_ud.models.huggingface.engine import Engine, Job
from eval_ud.models.huggingface.onednn import accelerate
from eval_ud.options import Options
from eval_ud.prompting.extraction import is_complete
from eval_ud.prompting.questions import Prompt

_ROWS = {"cpu": 64, "cuda": 256}  # The most prompts in a batch, unless the user says.


class Runner:
    def __init__(
        self, name: str, revision: str | None, dtype: str, device: str, options: Options
    ) -> None:
        self._tokenizer, self._model = tokenizer, model = load(name, revision, dtype, device)
        self._max_tokens = options.max_tokens
        self._rows = options.batch_size or _ROWS.get(device, 64)
        self._config = config = model.config.get_text_config()
        self._memory = _batch_memory(device)
        if device == "cpu":
            accelerate(model)
        self._context = getattr(config, "max_position_embeddings", None) or float("inf")
        ends = model.generation_config.eos_token_id
        self._ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {
            None
        }
        padding = tokenizer.pad_token_id
        padding = min(self._ends, default=0) if padding is None else padding
        self.engine = (CachedEngine if CachedEngine.suits(model) else Engine)(model, padding)

    def answer(self, prompts: Sequence[Prompt]) -> Arrivals:
        jobs = []
        for job in map(self.job, prompts):
            if job.length <= self._context:
                jobs.append(job)
            else:
                cause = f"prompt and answer exceed the model's {self._context} tokens of context"
                yield {job.prompt: Reply("", "failed", cause)}
        self.engine.share(commonprefix([job.ids[:-1] for job in jobs]) if len(jobs) > 1 else [])
        # The longest go first, so that a batch size that is too large shows at once.
        jobs.sort(key=lambda job: (bool(job.endings), -len(job.ids)))
        while jobs:
            batch, answered = self._batch(jobs), set[Prompt]()
            try:
                for replies in self._run(batch):
                    answered.update(replies)
                    yield replies
            except (MemoryError, RuntimeError) as error:
                if not isinstance(error, MemoryError) and "memory" not in str(error).lower():
                    raise
                if len(batch) == 1:
                    raise EvalUDError(
                        "Out of memory on one prompt. Try --dtype bfloat16 or a smaller model."
                    ) from error
                self._rows = len(batch) // 2
            jobs[: len(batch)] = [job for job in batch if job.prompt not in answered]

    def job(self, prompt: Prompt) -> Job:
        """The prompt as the model reads it."""
        text, chat = prompt.text, bool(self._tokenizer.chat_template) and not prompt.continues
        if chat:
            text = self._tokenizer.apply_chat_template(
                [{"role": "user", "content": text}],
                add_generation_prompt=True,
                tokenize=False,
                enable_thinking=False,
            )
        ids = self._tokenizer.encode(text, add_special_tokens=not chat)
        if self._model.config.is_encoder_decoder:
            endings = [self._tokenizer.encode(choice) for choice in prompt.choices]
        else:
            endings = [self._tokenizer.encode(f"{text} {c}\n")[len(ids) :] for c in prompt.choices]
        cap = max(map(len, endings)) if endings else self._max_tokens or prompt.room
        # Some chat templates open the model's reasoning for it.
        opening = "<think>" if text.rstrip().endswith("<think>") else ""
        return Job(prompt, ids, cap, endings, opening)

    def is_done(self, job: Job, new: list[int]) -> bool:
        """Whether these new tokens end the reply, or at least its answer."""
        if new[-1] in self._ends:
            return True
        if "\n" not in self._tokenizer.decode(new[-1:]):
            return False
        return job.prompt.continues or is_complete(self._text(job, new))

    def reply(self, job: Job, new: list[int]) -> Reply:
        outcome = "ok" if self.is_done(job, new) else "cut-off"
        return Reply(self._text(job, new), outcome, self._caveat(job))  # type: ignore[arg-type]

    def _text(self, job: Job, new: list[int]) -> str:
        return job.opening + str(self._tokenizer.decode(new, skip_special_tokens=True))

    def _caveat(self, job: Job) -> str:
        unknown = self._tokenizer.unk_token_id
        lacking = unknown in job.ids and unknown not in self._ends | {self._tokenizer.bos_token_id}
        return "the prompt has characters that the model's vocabulary lacks" * lacking

    def _batch(self, jobs: Sequence[Job]) -> list[Job]:
        """As many of the first jobs as fit. A choice takes a row for each of its forms."""
        config, width = self._config, self._model.dtype.itemsize
        heads = getattr(config, "num_attention_heads", 1)
        shared_heads = getattr(config, "num_key_value_heads", None) or heads
        per_token = (
            2 * config.num_hidden_layers * config.hidden_size * shared_heads // heads * width
        )
        batch: list[Job] = []
        rows = longest = 0
        for job in jobs[: self._rows]:
            rows, longest = rows + max(len(job.endings), 1), max(longest, job.length)
            logits = 8 * config.vocab_size * (job.cap if job.endings else 1)
            full = rows * (longest * per_token + logits) > self._memory
            if batch and (full or bool(job.endings) != bool(batch[0].endings)):
                break
            batch.append(job)
        return batch

    def _run(self, batch: list[Job]) -> Iterator[dict[Prompt, Reply]]:
        if not batch[0].endings:
            for job, new in self.engine.complete(batch, self.is_done):
                yield {job.prompt: self.reply(job, new)}
            return
        # Where the examples agree on one form, there is nothing to weigh.
        contested = [job for job in batch if len(job.endings) > 1]
        scores = iter(self.engine.likelihoods(contested) if contested else [])
        replies = {}
        for job in batch:
            weighed = [next(scores) for _ in job.endings] if len(job.endings) > 1 else [0.0]
            choice = job.prompt.choices[weighed.index(max(weighed))]
            replies[job.prompt] = Reply(choice, detail=self._caveat(job))
        yield replies


def _batch_memory(device: str) -> int:
    """Bytes for a batch. A container may allow less than the host has free, hence the ceiling."""
    if device == "cuda":
        return torch.cuda.mem_get_info()[0] // 2
    return min(int(psutil.virtual_memory().available) // 4, 2**32)


def load(name: str, revision: str | None, dtype: str, device: str) -> tuple[Any, Any]:
    """The tokenizer and the model. Code that comes with a model is never run."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, **source)
        loader: Any = transformers.AutoModelForCausalLM
        if config.is_encoder_decoder:
            loader = transformers.AutoModelForSeq2SeqLM
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
        model = loader.from_pretrained(name, dtype=dtype, **source).to(device).eval()
    except Exception as error:  # Loading fails in as many ways as a model's files can be wrong.
        raise EvalUDError(f"Cannot load {name}: {str(error).strip()[:500]}") from error
    # The model's own settings may sample or penalize, and would survive those passed to generate.
    own = model.generation_config
    model.generation_config = transformers.GenerationConfig(
        bos_token_id=own.bos_token_id,
        eos_token_id=own.eos_token_id,
        decoder_start_token_id=own.decoder_start_token_id,
        forced_bos_token_id=own.forced_bos_token_id,
    )
    return tokenizer, model
