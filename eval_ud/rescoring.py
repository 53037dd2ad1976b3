"""Compares two files of stored replies."""

import hashlib
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

from eval_ud.changes import answer_side
from eval_ud.comparison import plain
from eval_ud.errors import EvalUDError, InputError
from eval_ud.files import read_json_lines
from eval_ud.models.backend import MAX_REPLY
from eval_ud.prompting.extraction import extract_sentence
from eval_ud.result import FORMAT, Result
from eval_ud.scoring.answers import Answer
from eval_ud.scoring.measures import Counts, TextScorer, difflib_counts
from eval_ud.scoring.statistics import differences
from eval_ud.scoring.verdict import Ballot, token_vote
from eval_ud.signature import join
from eval_ud.treebank import Pair, Sentence
from eval_ud.treebank.pairing import pair_sentences

_NO_GUARDS = (
    "Replies carry no annotation, so `token` alone decides. The guards against lemmas that copy "
    "the forms (copy, bits) and against tags that ignore the syntax (fit) did not run."
)


def score(old: str | PathLike[str], new: str | PathLike[str], *, raw: bool = False) -> Result:
    """Compare JSON Lines files of `sent_id`, `text` and `reply`. `raw` skips answer extraction."""
    before, after = (_read(Path(file).expanduser(), raw) for file in (old, new))
    answers, paired = before | after, _pairs(list(before), list(after))
    if not (usable := [pair for pair in paired if all(answers[each].text for each in pair)]):
        raise EvalUDError(f"No sentence has an answer in both {old} and {new}.")
    scorer = TextScorer([each.text for pair in usable for each in pair])
    counts = [_counts([answers[pair[side]] for pair in usable], scorer, raw) for side in (0, 1)]
    metrics = differences(counts[0], counts[1], [pair.text for pair in usable])
    ballot = Ballot([token_vote("the model", metrics["token"])], [_NO_GUARDS])
    if lost := len(paired) - len(usable):
        ballot.notes.append(f"{lost} sentences lack an answer in a file, and are left out of both.")
    outcomes = Counter(answers[each].outcome for pair in paired for each in pair)
    summary = {
        "format": FORMAT,
        "verdict": ballot.outcome,
        "validity": None,
        "reason": ballot.reason() or "`token` does not move surely and by enough.",
        "notes": ballot.notes,
        "pairing": {
            "paired": len(paired),
            "only_old": len(before) - len(paired),
            "only_new": len(after) - len(paired),
            "changed": sum(before[pair.old].text != after[pair.new].text for pair in paired),
            "edited": sum(pair.old.text != pair.new.text for pair in paired),
        },
        "model": "Stored replies",
        "scope": f"{len(usable):,} sentences",
        "metrics": plain(metrics),
        "control": None,
        "replies": {"asked": 0, "cached": 0, "failed": outcomes.total() - outcomes["ok"]},
        "checks": {},
        "signature": join(old=_digest(before), new=_digest(after), raw=raw),
        "sacrebleu": scorer.signatures(),
    }
    rows = [
        {"sent_id": pair.new.id, "paired_by": pair.how}
        | {
            name: {"text": each.text} | answer_side(answers[each])
            for name, each in zip(("old", "new"), pair, strict=True)
        }
        for pair in paired
    ]
    return Result(summary, rows)


def _pairs(old: list[Sentence], new: list[Sentence]) -> list[Pair]:
    """Pairs as in treebanks. What is left pairs by id, if the ids of those have not shifted.

    The text of a prompt that asks for tokens is a mere word or two, and an edit may leave little.
    """
    pairing = pair_sentences(old, new)
    if not pairing.pairs or any(pair.old.id != pair.new.id for pair in pairing.pairs):
        return list(pairing.pairs)
    left = {each.id: each for each in pairing.only_old}
    rest = [Pair(left.pop(each.id), each, "id") for each in pairing.only_new if each.id in left]
    return sorted([*pairing.pairs, *rest], key=lambda pair: pair.new.line)


def _digest(answers: dict[Sentence, Answer]) -> str:
    facts = [(sentence.id, answer) for sentence, answer in answers.items()]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def _counts(answers: list[Answer], scorer: TextScorer, raw: bool) -> Counts:
    originals, texts = [each.original for each in answers], [each.text or "" for each in answers]
    counts = scorer(originals, texts)
    return counts | {"difflib": difflib_counts(originals, texts)} if raw else counts


def _read(path: Path, raw: bool) -> dict[Sentence, Answer]:
    answers = {}
    for line, record in read_json_lines(path):
        if fault := _fault(record):
            raise InputError(path, line, fault)
        name, answer = str(record["sent_id"]).strip(), _answer(record, raw)
        answers[Sentence(name, answer.original, (), (), str(path), line)] = answer
    if not answers:
        raise InputError(path, None, "holds no reply.")
    return answers


def _fault(record: dict[str, Any]) -> str | None:
    match record:
        case {"sent_id": str() | int(), "text": str(text), "reply": str() | None as reply}:
            if max(len(text), len(reply or "")) > MAX_REPLY:
                return f"a text or reply of over {MAX_REPLY:,} characters."
            return None if text.strip() else "the text is empty."
    found = ", ".join(record)[:100] or "no key"
    return f"expected the keys sent_id, text and reply, with text as their values; found {found}."


def _answer(record: dict[str, Any], raw: bool) -> Answer:
    original, reply = normalize("NFC", record["text"]), normalize("NFC", record["reply"] or "")
    outcome = str(record.get("outcome") or "ok")
    if outcome not in ("ok", "empty"):
        return Answer(original, None, outcome, reply)
    text = reply.strip() if raw or record.get("extracted") else extract_sentence(reply)
    return Answer(original, text or None, "ok" if text else "empty", reply)
