"""One model's work on both versions, and how it scored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from eval_ud.corpus import Corpus
from eval_ud.language_model import LanguageModel
from eval_ud.models.asking import Replies
from eval_ud.options import SHUFFLED, Options
from eval_ud.scoring.answers import Answer
from eval_ud.scoring.control import Scored, scoring_tasks, version_counts
from eval_ud.scoring.measures import Counts, TextScorer
from eval_ud.scoring.statistics import Difference, differences
from eval_ud.scoring.word_order import score_order
from eval_ud.treebank import Layers, Pair


@dataclass(frozen=True, slots=True)
class Trial:
    """The default is the trial of no model at all."""

    pairs: Sequence[Pair] = ()
    answers: Sequence[Sequence[Answer]] = ((), ())  # For each version, one for each pair.
    scored: Sequence[Pair] = ()  # The pairs that have both answers.
    counts: Sequence[Counts] = ({}, {})  # For each version, a row for each scored pair.
    scope: str = "no text"  # What the scores cover, in words.
    replies: Replies = field(default_factory=lambda: Replies({}, 0))
    notes: Sequence[str] = ()

    def texts(self) -> tuple[list[str], list[str]]:
        """The answers about each version, for the pairs that have both."""
        both = [(a.text, b.text) for a, b in zip(*self.answers, strict=True) if a.text and b.text]
        return [old for old, _ in both], [new for _, new in both]

    def metrics(self) -> dict[str, Difference]:
        return differences(self.counts[0], self.counts[1], [pair.text for pair in self.scored])


def builtin_tasks(corpus: Corpus, scorer: TextScorer) -> list[Callable[[], Scored]]:
    """The built-in model's work on the old version, and on the new one."""
    if not corpus.ordering:
        return scoring_tasks(corpus.pairs, corpus.layers, scorer)
    sides = ([pair[side] for pair in corpus.pairs] for side in (0, 1))
    return [partial(score_order, each, corpus.layers, corpus.seed, scorer) for each in sides]


def builtin_counts(corpus: Corpus, side: int, layers: Layers, scorer: TextScorer) -> Counts:
    """The built-in model's counts for one version by itself, which shows these layers."""
    sentences = [pair[side] for pair in corpus.pairs]
    if corpus.ordering:
        return score_order(sentences, layers, corpus.seed, scorer).counts
    return version_counts(sentences, layers, scorer)


def builtin_trial(corpus: Corpus, scored: Sequence[Scored], options: Options) -> Trial:
    answers = [list(map(Answer, each.originals, each.answers)) for each in scored]
    scope = f"all {len(corpus.pairs):,} paired sentences"
    counts, notes = [each.counts for each in scored], []
    if options.base_url or options.prompt not in (None, SHUFFLED):
        notes = ["The built-in model uses no prompt and no server. Did you mean to pass --model?"]
    return Trial(corpus.pairs, answers, corpus.pairs, counts, scope, notes=notes)


def model_trial(model: LanguageModel, corpus: Corpus, scorer: TextScorer) -> Trial:
    """Ask a language model about its sample of the corpus."""
    sample, name = model.draw(), model.options.model
    [answered] = model.answer(model.interview(sample))
    usable, notes = answered.usable(), answered.replies.notes()
    if not sample.pairs:
        notes.append(f"{name} was asked nothing: no pair differs in what it is shown.")
    elif lost := len(sample.pairs) - len(usable):
        notes.append(
            f"{lost} of {len(sample.pairs)} sentences lack an answer for a version, and are left "
            "out of both." + ("" if usable else f" So {name} has no vote.")
        )
    scope = f"{len(usable):,} sentences drawn from {model.options.sample_from} pairs"
    if model.template.by_token and sample.spans is not None:
        scope = f"only the tokens whose annotation differs, in {scope}"
    scored = [sample.pairs[place] for place in usable]
    counts = answered.counts(corpus, usable, scorer)
    return Trial(sample.pairs, answered.answers, scored, counts, scope, answered.replies, notes)
