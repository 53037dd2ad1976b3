"""Local models through `transformers`: chat, plain and encoder-decoder."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from eval_ud.errors import EvalUDError, needs_extra
from eval_ud.models.backend import Arrivals
from eval_ud.options import Options
from eval_ud.prompting.questions import Prompt

if TYPE_CHECKING:
    from eval_ud.models.huggingface.runner import Runner


class Backend:
    def __init__(self, options: Options) -> None:
        name = options.model.partition("/")[2]
        with needs_extra("local", "A local model"):
            import huggingface_hub  # noqa: F401
            import torch
        if options.base_url:
            raise EvalUDError("--base-url goes with --model openai/NAME; hf/NAME runs here.")
        self._options = options
        self._folder = folder if (folder := Path(name).expanduser()).is_dir() else None
        self._name = str(self._folder.resolve()) if self._folder else name
        accelerator = torch.accelerator.current_accelerator(check_available=True)
        self._device = accelerator.type if accelerator else "cpu"
        self._dtype = options.dtype or ("auto" if accelerator else "float32")

    @property
    def identity(self) -> Mapping[str, object]:
        return {
            "model": self._name,
            "revision": self._revision,
            "dtype": self._dtype,
            "max_tokens": self._options.max_tokens,
        }

    def answer(self, prompts: Sequence[Prompt]) -> Arrivals:
        return self._runner.answer(prompts)

    def close(self) -> None:
        vars(self).pop("_runner", None)

    @cached_property
    def _runner(self) -> "Runner":
        with needs_extra("local", "A local model"):
            from eval_ud.models.huggingface.runner import Runner
        revision = None if self._folder else self._revision
        return Runner(self._name, revision, self._dtype, self._device, self._options)

    @cached_property
    def _revision(self) -> str:
        """The commit on the hub. For a folder, a hash that changes when any of its files does."""
        if self._folder:
            files = [(file.name, file.stat()) for file in sorted(self._folder.iterdir())]
            state = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in files]
            return hashlib.sha256(repr(state).encode()).hexdigest()[:40]
        from huggingface_hub import HfApi

        try:
            return HfApi().resolve_revision(self._name, revision=self._options.revision).resolved
        except Exception as error:  # The hub's client has no one class for its failures.
            cause = str(error).strip().split("\n")[0]
            raise EvalUDError(
                f"{self._name} is neither a folder nor a model to be had from the hub: {cause}"
            ) from error
