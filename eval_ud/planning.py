"""The requests that a run would make, for dry runs and batch files."""

from collections.abc import Sequence
from itertools import pairwise
from os import PathLike
from typing import Any, NamedTuple

from eval_ud.corpus import Corpus, load
from eval_ud.grid import Grid, language_models
from eval_ud.language_model import LanguageModel
from eval_ud.models.asking import look_up
from eval_ud.options import Options
from eval_ud.prompting.questions import SPARE_ROOM, Prompt
from eval_ud.treebank import Version

# Without the model's tokenizer, tokens are estimated from UTF-8 bytes.
_PROMPT_BYTES_PER_TOKEN, _ANSWER_BYTES_PER_TOKEN = 3.5, 3
_CHAT_FRAME = 8  # Tokens that a server adds around a message.


class Requests(NamedTuple):
    model: LanguageModel
    prompts: list[Prompt]


def plan_comparison(
    old: Version,
    new: Version,
    *,
    models: Sequence[str] | None = None,
    prompts: Sequence[str | PathLike[str]] | None = None,
    **options: Any,
) -> list[Requests]:
    """What `compare` would ask, with each of the models and prompts."""
    settings = Options(**options)
    corpus = Corpus.read(old, new, settings).with_text()
    return [
        Requests(model, list(model.interview(model.draw()).prompts()))
        for model in language_models(corpus, settings, models, prompts)
    ]


def plan_history(versions: Sequence[Version], **options: Any) -> list[Requests]:
    """What `history` would ask. Each version is read once."""
    settings = Options(**options)
    steps = pairwise(load(version, settings) for version in versions)
    return [requests for step in steps for requests in plan_comparison(*step, **options)]


def plan_ablation(old: Version, new: Version | None = None, **options: Any) -> list[Requests]:
    """What `ablate` would ask."""
    grid = Grid.of(old, new, **options)
    return [
        Requests(model, [prompt for each in grid.interviews(model) for prompt in each.prompts()])
        for model in grid.models
    ]


def by_model(plan: Sequence[Requests]) -> list[Requests]:
    """The same prompts, without repeats, in one list for each model."""
    merged: dict[str, Requests] = {}
    for model, prompts in plan:
        merged.setdefault(model.options.model, Requests(model, [])).prompts.extend(prompts)
    return [Requests(model, list(dict.fromkeys(prompts))) for model, prompts in merged.values()]


def uncached(requests: Requests) -> list[Prompt]:
    stored = look_up(requests.model.backend, requests.prompts)
    return [prompt for prompt, reply in stored.items() if reply is None]


def estimate(plan: Sequence[Requests], prices: tuple[float, float] | None) -> dict[str, Any]:
    """The size and cost of what is not cached. `prices` are for a million tokens in and out."""
    plan = by_model(plan)
    total = sum(len(requests.prompts) for requests in plan)
    missing = [prompt for requests in plan for prompt in uncached(requests)]
    read = sum(len(each.text.encode()) / _PROMPT_BYTES_PER_TOKEN + _CHAT_FRAME for each in missing)
    written = sum((each.room - SPARE_ROOM) / _ANSWER_BYTES_PER_TOKEN + 1 for each in missing)
    return {
        "requests": total,
        "cached": total - len(missing),
        "cached_share": 1 - len(missing) / total if total else 0.0,
        "to_ask": len(missing),
        "input_tokens": round(read),
        "output_tokens": round(written),
        "cost": prices and (round(read) * prices[0] + round(written) * prices[1]) / 1e6,
    }
