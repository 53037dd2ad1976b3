"""Decides which sentences a language model is asked about, and asks both versions alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from typing import NamedTuple

from eval_ud.prompting.examples import lot, suitability
from eval_ud.prompting.questions import Prompt, Prompter, Question, Style
from eval_ud.treebank import Layers, Pair, Sentence, Span


@dataclass(frozen=True, slots=True)
class Sample:
    """The pairs to ask about."""

    pairs: tuple[Pair, ...]
    example: Pair | None  # Shown with its answer, and therefore never asked.
    # For each pair, the spans that tell the versions apart; None to ask for everything.
    spans: dict[Pair, list[Span]] | None


class Interview(NamedTuple):
    """For each pair of a sample, the question about each version."""

    old: list[Question]
    new: list[Question]

    def prompts(self) -> Iterator[Prompt]:
        for questions in zip(self.old, self.new, strict=True):
            yield from (prompt for question in questions for prompt in question.prompts)


def draw(
    pairs: Sequence[Pair],
    layers: Layers,
    size: int,
    seed: int,
    *,
    changed: bool,
    example: bool = True,
) -> Sample:
    """Draw up to `size` pairs by seed: from all, or from those whose shown layers `changed`."""
    spans = {
        pair: []
        if pair.old is pair.new
        else Pair(layers.show(pair.old), layers.show(pair.new)).changed_spans()
        for pair in pairs
    }
    shown = None
    if example and len({pair.text for pair in pairs}) > 1:
        # An unchanged sentence is as good an example for one version as for the other.
        shown = min(pairs, key=lambda p: (bool(spans[p]), sorted(suitability(s, seed) for s in p)))
    given = {sentence.text for sentence in shown} if shown else set()
    pool = [p for p in pairs if (spans[p] or not changed) and not given & {p.old.text, p.new.text}]
    chosen = set(nsmallest(size, pool, key=lambda pair: lot(seed, pair.text)))
    return Sample(tuple(pair for pair in pool if pair in chosen), shown, spans if changed else None)


def interview(pairs: Sequence[Pair], sample: Sample, style: Style) -> Interview:
    """The questions about a sample. Each version's examples come from its side of `pairs`."""

    def questions(side: int) -> list[Question]:
        prompter = Prompter([pair[side] for pair in pairs], style)
        example = sample.example[side] if sample.example else None
        return [
            prompter.question(
                pair[side],
                example,
                [t for span in sample.spans[pair] for t in span[side]] if sample.spans else None,
            )
            for pair in sample.pairs
        ]

    old = questions(0)
    return Interview(old, old if all(pair.old is pair.new for pair in pairs) else questions(1))


def questions_about(sentences: Sequence[Sentence], style: Style) -> Iterator[Question]:
    """The question about every sentence of one version."""
    prompter = Prompter(sentences, style)
    examples = sorted(sentences, key=lambda sentence: suitability(sentence, style.seed))
    for sentence in sentences:
        example = next((each for each in examples if each.text != sentence.text), None)
        yield prompter.question(sentence, example)
