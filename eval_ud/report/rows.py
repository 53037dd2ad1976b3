"""What a run keeps of each sentence, and the compact form in which it is stored and embedded."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from eval_ud.treebank import Word
from eval_ud.treebank.sentence import write_features

# `sent_id`, `change`, `paired_by` and `edits`, and under `old` and `new` that version's sentence.
Row = dict[str, Any]

SIDES = ("old", "new")
TOKENIZATION, DERIVATION = "tokenization", "derivation"
# An edit is judged only if it makes its word at least twice, or at most half, as likely.
NOTABLE_BITS = 1.0

_ENTRY = attrgetter("form", "lemma", "upos", "xpos", "feats", "deprel", "category")
_HEAD = attrgetter("head")


class Pattern(NamedTuple):
    """A kind of change."""

    layer: str  # Such as `lemma` or `feats:Case`.
    name: str  # Such as `VERB gained VerbForm=Vnoun`.


class Edit(NamedTuple):
    """A changed word, or a stretch that was tokenized anew: a slice of each version's words.

    The slices are empty for a CCG derivation that changed above its leaves.
    """

    old_start: int
    old_stop: int
    new_start: int
    new_stop: int
    line: int  # In the new version.
    token: int  # The first token that holds it in the new version, from 0.
    patterns: tuple[Pattern, ...]
    won: int = (
        0  # 1 if the token is regenerated only from the new version, -1 if only from the old.
    )
    form_bits: float | None = None  # Saved on the lemma and form. None where no model judged it.
    relation_bits: float | None = None

    @property
    def bits(self) -> float | None:
        """Log2 of how much likelier the edit makes its form and relation."""
        if self.form_bits is None:
            return None
        return round(self.form_bits + (self.relation_bits or 0), 2)

    @property
    def judgement(self) -> str:
        """`better`, `worse`, `neutral` or `unjudged`."""
        if (bits := self.bits) is None:
            return "unjudged"
        return "neutral" if abs(bits) < NOTABLE_BITS else "better" if bits > 0 else "worse"


def describe(row: Row, edit: Edit) -> dict[str, Any]:
    """An edit as plain data: where it is, what each version says, and what it did."""
    old, new = row["old"]["words"], row["new"]["words"]
    before, after = old[edit.old_start : edit.old_stop], new[edit.new_start : edit.new_stop]
    layers = [pattern.layer for pattern in edit.patterns]
    return {
        "sent_id": row["sent_id"],
        "file": row["new"]["file"],
        "line": edit.line,
        "word": after[0].id if after else None,
        "form": " ".join(word.form for word in after) or row["new"]["text"],
        "old": _said(before, old, layers),
        "new": _said(after, new, layers),
        "won": edit.won,
        "form_bits": edit.form_bits,
        "relation_bits": edit.relation_bits,
        "bits": edit.bits,
    }


def _said(words: Sequence[Word], sentence: Sequence[Word], layers: Sequence[str]) -> str:
    """What some words of a sentence have in these layers."""
    if len(words) != 1:
        return " + ".join(f"{word.form}/{word.upos or word.category or '_'}" for word in words)
    [word] = words
    values = {
        TOKENIZATION: f"{word.form}/{word.upos or word.category or '_'}",
        "lemma": word.lemma and f"lemma “{word.lemma}”",
        "pos": word.upos,
        "xpos": word.xpos,
        "head": f"head “{sentence[word.head - 1].form}”" if word.head else "no head",
        "relation": word.deprel,
        "category": word.category,
    } | {f"feats:{feature[0]}": write_features((feature,)) for feature in word.feats}
    return " ".join(filter(None, map(values.get, layers))) or "_"


def pack(rows: Sequence[Row]) -> bytes:
    """The rows as gzipped JSON, in which words and sets of patterns are numbers in tables."""
    entries: defaultdict[tuple[Any, ...], int] = defaultdict(count().__next__)
    patterns: defaultdict[tuple[Pattern, ...], int] = defaultdict(count().__next__)
    features: defaultdict[object, int] = defaultdict(count().__next__)
    packed = []
    for row in rows:
        packed.append(row := row.copy())
        for side in SIDES:
            if words := row.get(side, {}).get("words"):
                row[side] = row[side] | {
                    "words": list(map(entries.__getitem__, map(_ENTRY, words))),
                    "heads": list(map(_HEAD, words)),
                }
        if edits := row.get("edits"):
            row["edits"] = [(*edit[:6], patterns[edit.patterns], *edit[7:]) for edit in edits]
    words = [(*entry[:4], features[entry[4]], *entry[5:]) for entry in entries]
    data = {"rows": packed, "words": words, "features": [*features], "patterns": [*patterns]}
    text = json.dumps(data, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return gzip.compress(text.encode(errors="backslashreplace"), compresslevel=1, mtime=0)


def unpack(text: str) -> list[Row]:
    """The rows in the JSON that `pack` made. Their words no longer know their lines."""
    data = json.loads(text)
    features = [tuple(map(tuple, each)) for each in data["features"]]
    patterns = [tuple(Pattern(*pattern) for pattern in each) for each in data["patterns"]]

    def word(number: int, entry: int, head: int | None) -> Word:
        form, lemma, upos, xpos, feats, deprel, category = data["words"][entry]
        return Word(number, form, lemma, upos, xpos, features[feats], head, deprel, category)

    rows: list[Row] = data["rows"]
    for row in rows:
        for own in (row[side] for side in SIDES if "words" in row.get(side, {})):
            own["words"] = tuple(map(word, count(1), own["words"], own.pop("heads")))
        if edits := row.get("edits"):
            row["edits"] = [Edit._make((*e[:6], patterns[e[6]], *e[7:])) for e in edits]
    return rows
