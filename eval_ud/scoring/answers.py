"""Scores a language model's answers about two versions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from eval_ud.models.backend import Reply
from eval_ud.models.builtin import Lemmas
from eval_ud.prompting.questions import Prompt, Question
from eval_ud.scoring.measures import Counts, TextScorer, token_counts


@dataclass(frozen=True, slots=True)
class Answer:
    """What a model made of one sentence of one version."""

    original: str
    text: str | None  # None if there is no answer to score.
    outcome: str = "ok"  # Otherwise why not: failed, refused, cut-off or empty.
    reply: str | None = None  # The model's whole reply, where the answer came from just one.


def read_answer(question: Question, replies: Mapping[Prompt, Reply]) -> Answer:
    own = [replies[prompt] for prompt in question.prompts]
    outcome = next((reply.outcome for reply in own if reply.outcome != "ok"), None)
    text = None if outcome else question.answer([reply.text for reply in own])
    whole = None if question.by_token else own[0].text
    return Answer(question.original, text, outcome or ("ok" if text else "empty"), whole)


def answer_counts(
    answered: Sequence[tuple[Question, Answer]], lemmas: Lemmas, scorer: TextScorer
) -> Counts:
    """The counts of answered questions, with `copy` over the same stretches of text."""
    originals = [answer.original for _, answer in answered]
    copies = [each.spell(lemmas.copy(each.sentence, each.tokens)) for each, _ in answered]
    counts = scorer(originals, [answer.text or "" for _, answer in answered])
    return counts | {"copy": token_counts(list(map(lemmas.lower, originals)), copies)}
