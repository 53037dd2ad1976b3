"""What every language model offers: it maps prompts to replies."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Literal, NamedTuple, Protocol

from eval_ud.errors import EvalUDError
from eval_ud.options import BUILTIN, Options
from eval_ud.prompting.questions import Prompt

Outcome = Literal["ok", "cut-off", "refused", "failed"]

# A reply of more characters than this counts as cut off.
MAX_REPLY = 200_000


class Reply(NamedTuple):
    text: str
    outcome: Outcome = "ok"
    detail: str = ""  # Why it failed, or how the request had to be changed.
    prompt_tokens: int | None = None  # As a server counted them.


Arrivals = Iterator[dict[Prompt, Reply]]


class Backend(Protocol):
    @property
    def identity(self) -> Mapping[str, object]:
        """Everything beside the prompt that can change a reply. It holds no secret."""
        ...

    def answer(self, prompts: Sequence[Prompt]) -> Arrivals:
        """Yield the replies to distinct prompts as they arrive, in any order."""
        ...

    def close(self) -> None:
        """Give back what it holds, such as a model in memory. It can still be asked."""
        ...


class Kind(NamedTuple):
    """A kind of language model: its module, which has a `Backend` class, and its defaults."""

    module: str
    prompt: str
    sample: int
    local: bool  # Whether it runs here, so that it has likelihoods and Ray can spread it.


KINDS = {
    "hf": Kind("eval_ud.models.huggingface", prompt="guided", sample=150, local=True),
    "openai": Kind("eval_ud.models.openai_compatible", prompt="sentence", sample=500, local=False),
}


def kind_of(model: str) -> Kind:
    prefix, _, name = model.partition("/")
    if prefix not in KINDS or not name:
        known = ", ".join(f"{prefix}/NAME" for prefix in KINDS)
        raise EvalUDError(f"Unknown model {model!r}. Choose {BUILTIN}, {known}.")
    return KINDS[prefix]


def open_backend(options: Options) -> Backend:
    """The backend of `options.model`. It loads or calls nothing until it is asked."""
    kind = kind_of(options.model)
    module = "eval_ud.models.ray_cluster" if options.ray and kind.local else kind.module
    backend: Backend = import_module(module).Backend(options)
    return backend
