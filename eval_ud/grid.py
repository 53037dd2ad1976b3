"""The cells of an ablation: models × prompts × what is left of the annotation, on one sample."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

from eval_ud.corpus import Corpus
from eval_ud.errors import EvalUDError
from eval_ud.language_model import LanguageModel
from eval_ud.options import BUILTIN, NO_MODEL, SHUFFLED, Options
from eval_ud.prompting.interview import Interview, Sample, draw
from eval_ud.treebank import Layers, Version
from eval_ud.treebank.layers import split_list

FULL = "nothing"  # What the full prompt drops.

Prompts = Sequence[str | PathLike[str]]


@dataclass(frozen=True)
class Grid:
    corpus: Corpus
    builtin: bool
    models: Sequence[LanguageModel]  # One for each language model and prompt.
    conditions: dict[str, Layers]  # By what is dropped, from `FULL` on.

    @classmethod
    def of(
        cls,
        old: Version,
        new: Version | None,
        *,
        models: Sequence[str] | None = None,
        prompts: Prompts | None = None,
        drop: Sequence[str] | None = None,
        features: bool = False,
        **options: Any,
    ) -> "Grid":
        settings = Options(**options)
        if prompts and len(prompts) == 1:  # If it is `shuffled`, it sets the built-in's task too.
            settings = replace(settings, prompt=prompts[0])
        corpus = Corpus.read(old, new, settings).with_text()
        asked = language_models(corpus, settings, models, prompts)
        if not asked and {settings.prompt, *(prompts or ())} - {None, SHUFFLED}:
            raise EvalUDError(
                "The built-in model uses no prompt. Name a language model with --model."
            )
        return cls(
            corpus,
            BUILTIN in (models or [settings.model]),
            asked,
            _conditions(corpus, [drop] if isinstance(drop, str) else drop, features),
        )

    @cached_property
    def sample(self) -> Sample:
        """The pairs that every language model is asked about, in full."""
        size, corpus = min(model.size for model in self.models), self.corpus
        pairs = corpus.askable(*(model.template for model in self.models))
        return draw(pairs, corpus.layers, size, corpus.seed, changed=False)

    def interviews(self, model: LanguageModel) -> list[Interview]:
        """One for each condition."""
        return [model.interview(self.sample, layers) for layers in self.conditions.values()]


def language_models(
    corpus: Corpus, options: Options, models: Sequence[str] | None, prompts: Prompts | None
) -> list[LanguageModel]:
    """Each language model among `models` with each prompt. Both default to the options'."""
    templates: Sequence[str | PathLike[str] | None] = prompts or (options.prompt,)
    return [
        LanguageModel(replace(options, model=model, prompt=prompt), corpus)
        for model in dict.fromkeys(models or [options.model])
        if model not in (BUILTIN, NO_MODEL)
        for prompt in dict.fromkeys(templates)
    ]


def _conditions(corpus: Corpus, drop: Sequence[str] | None, features: bool) -> dict[str, Layers]:
    full = corpus.layers
    present = {*corpus.old.feature_names(), *corpus.new.feature_names()} - {*full.ignore}
    names = sorted(present) if "feats" in full.names else []
    parts = drop or [name for name in full.names if name != "lemma" and corpus.annotates(name)]
    conditions = {FULL: full}
    for part in [*parts, *(names if features else ())]:
        dropped = split_list(part)
        if unknown := [each for each in dropped if each not in (*full.names, *names)]:
            raise EvalUDError(
                f"Cannot drop {unknown[0]!r}: the model is not shown it. "
                f"Choose among: {', '.join((*full.names, *names))}."
            )
        conditions[",".join(dropped)] = Layers(
            tuple(name for name in full.names if name not in dropped),
            tuple(sorted({*full.ignore, *(each for each in dropped if each in names)})),
        )
    return conditions
