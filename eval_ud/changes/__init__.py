"""What changed between two versions, and what each change did."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from eval_ud.changes.breakdown import breakdown
from eval_ud.changes.derivations import drawings, tree_edit
from eval_ud.changes.diff import Difference, differences
from eval_ud.changes.effects import Effects
from eval_ud.changes.inventory import inventory
from eval_ud.changes.tally import tally
from eval_ud.corpus import Corpus
from eval_ud.report.rows import DERIVATION, SIDES, TOKENIZATION, Edit, Row
from eval_ud.scoring.answers import Answer
from eval_ud.scoring.control import Scored
from eval_ud.treebank import Pair, Sentence
from eval_ud.trial import Trial


class Changes:
    """The changes in a corpus. Finding them needs no model; judging them does."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    @cached_property
    def found(self) -> dict[Pair, list[Difference]]:
        xpos = "xpos" in self._corpus.layers.names
        return {pair: differences(pair, xpos) for pair in self._corpus.pairing.pairs}

    def explain(self, scored: Sequence[Scored], trial: Trial) -> tuple[dict[str, Any], list[Row]]:
        """The `changes` of `result.json`, and a row for every sentence of either version.

        `scored` is the built-in model's work on `corpus.pairs`, and is empty if no model ran.
        """
        corpus = self._corpus
        effects = Effects(corpus.pairs, scored)
        paired = {
            pair: _row(pair, [effects.edit(pair, each) for each in found])
            for pair, found in self.found.items()
        }
        _add_answers(paired, corpus.pairs, scored, trial)
        rows = list(paired.values())
        for side, change, alone in (
            ("old", "removed", corpus.pairing.only_old),
            ("new", "added", corpus.pairing.only_new),
        ):
            rows += [{"sent_id": each.name, "change": change, side: _side(each)} for each in alone]
        return tally(rows) | breakdown(corpus.pairs, scored) | inventory(corpus), rows


def answer_side(answer: Answer) -> dict[str, Any]:
    """What a row says of a model's answer about one version."""
    return {
        "asked": answer.original,
        "answer": answer.text,
        "reply": answer.reply,
        "outcome": answer.outcome,
    }


def _row(pair: Pair, edits: list[Edit]) -> Row:
    old = _side(pair.old)
    new = _side(pair.new, old)
    change: str | None = pair.change() if edits else None
    if pair.rederived():
        layers = {pattern.layer for edit in edits for pattern in edit.patterns}
        if not layers & {TOKENIZATION, "category"}:
            edits.insert(0, tree_edit(pair))
            change = change or DERIVATION
    row: Row = {"sent_id": pair.new.name, "paired_by": pair.how, "change": change, "edits": edits}
    if judged := [bits for edit in edits if (bits := edit.bits) is not None]:
        row["bits"] = round(sum(judged), 2)
    return row | {"old": old, "new": new}


def _side(sentence: Sentence, other: dict[str, Any] | None = None) -> dict[str, Any]:
    side = {
        "id": sentence.name,
        "file": sentence.file,
        "line": sentence.line,
        "text": sentence.text,
        "words": sentence.words,
    }
    if len(sentence.tokens) < len(sentence.words):
        side["multiwords"] = [[*each[:3]] for each in sentence.tokens if each.stop - each.start > 1]
    return side | drawings(sentence, other) if sentence.derivation else side


def _add_answers(
    rows: dict[Pair, Row], pairs: Sequence[Pair], scored: Sequence[Scored], trial: Trial
) -> None:
    """The chosen model's answers and the tokens that it gains, and the control's other answers."""
    for side, answers in zip(SIDES, trial.answers, strict=True):
        for pair, answer in zip(trial.pairs, answers, strict=True):
            rows[pair][side].update(answer_side(answer))
    if trial.scored:
        old, new = (counts["token"] for counts in trial.counts)
        mistakes = (old[:, 1] - old[:, 0]) - (new[:, 1] - new[:, 0])
        for pair, fewer in zip(trial.scored, mistakes.astype(int).tolist(), strict=True):
            rows[pair]["tokens"] = fewer
    for side, control in zip(SIDES, scored, strict=False):
        for pair, text in zip(pairs, control.answers, strict=True):
            if (own := rows[pair][side]).get("answer") != text:
                own["control"] = text
