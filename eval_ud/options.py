"""The options that the command line and the Python API share. This module imports nothing heavy."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from eval_ud.errors import EvalUDError

BUILTIN, NO_MODEL = "builtin", "none"
SHUFFLED = "shuffled"
DTYPES = ("auto", "float32", "bfloat16", "float16")


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """How to run a comparison. None leaves the choice to the model's kind."""

    model: str = BUILTIN
    prompt: str | PathLike[str] | None = None
    layers: str | Sequence[str] = "lemma,pos,feats,ccg"
    ignore: str | Sequence[str] = ""
    language: str | None = None
    sample: int | None = None
    sample_from: str = "changed"
    seed: int = 0
    skip_errors: bool = False
    checks: str | Sequence[str] = "all"
    reference: str | PathLike[str] | None = None
    parser: str | PathLike[str] | None = None
    genres: str | PathLike[str] | None = None
    labels: str | PathLike[str] | None = None
    first_parse: bool = False
    noun_as_np: bool = False
    empty_antecedents: bool = False
    base_url: str | None = None
    concurrency: int = 8
    timeout: float = 120
    retries: int = 5
    max_tokens: int | None = None
    revision: str | None = None
    dtype: str | None = None
    batch_size: int | None = None
    ray: str | None = None
    actors: int | None = None

    def __post_init__(self) -> None:
        for name in ("sample", "concurrency", "timeout", "max_tokens", "batch_size", "actors"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise EvalUDError(f"{_flag(name)} must be above 0, not {value}.")
        if self.retries < 0:
            raise EvalUDError(f"--retries must be 0 or more, not {self.retries}.")
        for name, allowed in (("sample_from", ("changed", "all")), ("dtype", DTYPES)):
            if (value := getattr(self, name)) is not None and value not in allowed:
                raise EvalUDError(f"{_flag(name)} takes {' or '.join(allowed)}, not {value!r}.")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
