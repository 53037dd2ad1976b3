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

_NO_GUARDS = (
    "Replies carry no annotation, so `token` alone decides. The guards against lemmas that copy "
    "the forms (copy, bits) and against tags that ignore the syntax (fit) did not run."
)

# A sentence's id, and how many with that id came before it.
Key = tuple[str, int]


def score(old: str | PathLike[str], new: str | PathLike[str], *, raw: bool = False) -> Result:
    """Compare JSON Lines files of `sent_id`, `text` and `reply`. `raw` skips answer extraction."""
    before, after = sides = [_read(Path(file).expanduser(), raw) for file in (old, new)]
    paired = [key for key in after if key in before]
    if not (usable := [key for key in paired if before[key].text and after[key].text]):
        raise EvalUDError(f"No sent_id has an answer in both {old} and {new}.")
    scorer = TextScorer([side[key].original for side in sides for key in usable])
    counts = [_counts([side[key] for key in usable], scorer, raw) for side in sides]
    metrics = differences(counts[0], counts[1], [min(s[k].original for s in sides) for k in usable])
    ballot = Ballot([token_vote("the model", metrics["token"])], [_NO_GUARDS])
    if lost := len(paired) - len(usable):
        ballot.notes.append(f"{lost} sentences lack an answer in a file, and are left out of both.")
    outcomes = Counter(side[key].outcome for side in sides for key in paired)
    digests = [hashlib.sha256(repr(side).encode()).hexdigest()[:12] for side in sides]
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
            "changed": sum(before[key].text != after[key].text for key in paired),
            "edited": sum(before[key].original != after[key].original for key in paired),
        },
        "model": "Stored replies",
        "scope": f"{len(usable):,} sentences",
        "metrics": plain(metrics),
        "control": None,
        "replies": {"asked": 0, "cached": 0, "failed": outcomes.total() - outcomes["ok"]},
        "checks": {},
        "signature": join(old=digests[0], new=digests[1], raw=raw),
        "sacrebleu": scorer.signatures(),
    }
    rows = [
        {"sent_id": key[0], "paired_by": "id"}
        | {
            name: {"text": side[key].original} | answer_side(side[key])
            for name, side in zip(("old", "new"), sides, strict=True)
        }
        for key in paired
    ]
    return Result(summary, rows)


def _counts(answers: list[Answer], scorer: TextScorer, raw: bool) -> Counts:
    originals, texts = [each.original for each in answers], [each.text or "" for each in answers]
    counts = scorer(originals, texts)
    return counts | {"difflib": difflib_counts(originals, texts)} if raw else counts


def _read(path: Path, raw: bool) -> dict[Key, Answer]:
    answers: dict[Key, Answer] = {}
    seen: Counter[str] = Counter()
    for line, record in read_json_lines(path):
        if fault := _fault(record):
            raise InputError(path, line, fault)
        name = str(record["sent_id"]).strip()
        answers[name, seen[name]] = _answer(record, raw)
        seen[name] += 1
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
