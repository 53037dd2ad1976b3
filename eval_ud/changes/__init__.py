"""What changed between two versions, and what each change did."""

from collections.abc import Sequence
from typing import Any

from eval_ud.corpus import Corpus
from eval_ud.scoring.answers import Answer
from eval_ud.scoring.control import Scored
from eval_ud.treebank import Sentence
from eval_ud.trial import Trial


def explain(
    corpus: Corpus, scored: Sequence[Scored], trial: Trial
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The `changes` of `result.json`, and a row for every sentence of either version.

    `scored` is the built-in model's work on `corpus.pairs`, and is empty if no model ran.
    """
    asked = dict(zip(trial.pairs, zip(*trial.answers, strict=True), strict=True))
    rows = []
    for pair in corpus.pairing.pairs:
        old, new = map(_side, pair, asked.get(pair, (None, None)))
        row = {"sent_id": pair.new.name, "paired_by": pair.how, "change": pair.change()}
        rows.append(row | {"old": old, "new": new})
    for side, change, sentences in (
        ("old", "removed", corpus.pairing.only_old),
        ("new", "added", corpus.pairing.only_new),
    ):
        rows += [{"sent_id": s.name, "change": change, side: _side(s, None)} for s in sentences]
    return {}, rows


def answer_side(answer: Answer) -> dict[str, Any]:
    """What a row says of a model's answer about one version."""
    texts = {"asked": answer.original, "answer": answer.text, "reply": answer.reply}
    return texts | {"outcome": answer.outcome}


def _side(sentence: Sentence, answer: Answer | None) -> dict[str, Any]:
    place = {"id": sentence.name, "file": sentence.file, "line": sentence.line}
    return place | {"text": sentence.text} | (answer_side(answer) if answer else {})
