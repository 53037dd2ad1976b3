"""Reads CoNLL-U, CoNLL-U Plus and CoNLL-X.

`conllu` parses the ids, heads, attributes and comments. Lines are counted and split here: its
own splitter gives no line numbers, hides a stray tab and takes two spaces for a tab.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from sys import intern

from conllu.exceptions import ParseException
from conllu.parser import (
    DEFAULT_FIELDS,
    parse_dict_value,
    parse_id_value,
    parse_int_value,
    parse_pair_value,
)

from eval_ud.errors import InputError
from eval_ud.treebank.sentence import Features, Finding, Sentence, Token, Word, spell

# The longest sentences in UD have about a thousand words.
MAX_WORDS = 10_000
MAX_LINE = 100_000

_BLOCK = re.compile(r"^(?:[^\S\n]*+\S.*+\n?+)++", re.MULTILINE)
_SPACE = re.compile(r"[^\S\t]")
# A spreadsheet quotes the cells that hold a comma or a quote, and then `# text` is among them.
_QUOTED_COMMENT = re.compile(r'"#(?<=^"#)', re.MULTILINE)
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t\n]|"")*+)"(?![^\t\n])')

_id = lru_cache(maxsize=4096)(parse_id_value)
_head = lru_cache(maxsize=4096)(parse_int_value)
_token = lru_cache(maxsize=2**17)(Token)  # Most tokens recur, and so can be shared.

# Lines between blank ones, and the number of the first.
Block = tuple[int, list[str]]


class ConlluFile:
    """One file's sentences. Reading them fills `findings` and `skipped`."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.findings: list[Finding] = []
        self.skipped: list[Finding] = []
        self._text = _unquoted(text) if _QUOTED_COMMENT.search(text) else text
        self._document: str | None = None
        self._name_columns(DEFAULT_FIELDS, 1)

    def sentences(self, skip_errors: bool = False) -> Iterator[Sentence]:
        """Yield the sentences. One that would need a guess raises, or is skipped on request."""
        for block in self._blocks():
            comments = self._comments(block)
            try:
                if sentence := self._sentence(block, comments):
                    yield sentence
            except InputError as error:
                if not skip_errors:
                    raise
                line, sent_id = error.line or block[0], comments.get("sent_id")
                self.skipped.append(Finding("skipped", self.name, line, sent_id, None, error.cause))

    def standard_blocks(self) -> Iterator[Block]:
        """Yield the lines as written, except that CoNLL-U Plus gets the ten standard columns."""

        def standard(line: str) -> str:
            columns = line.split("\t")
            if line[0] == "#" or len(columns) != self._width:
                return line
            return "\t".join(self._columns([*columns, "_"]))

        for start, lines in self._blocks():
            self._comments((start, lines))
            yield start, lines if self._standard else list(map(standard, lines))

    def _blocks(self) -> Iterator[Block]:
        number, end = 1, 0
        for found in _BLOCK.finditer(self._text):
            number += self._text.count("\n", end, found.start())
            end = found.start()
            yield number, found[0].removesuffix("\n").split("\n")

    def _name_columns(self, names: Sequence[str], line: int) -> None:
        if not {"id", "form"} <= set(names):
            raise InputError(self.name, line, "`# global.columns` must name ID and FORM.")
        self._width, self._standard = len(names), tuple(names) == DEFAULT_FIELDS
        # An absent column is read from the `_` that is appended to each row.
        places = (names.index(name) if name in names else -1 for name in DEFAULT_FIELDS)
        self._columns = itemgetter(*places)

    def _comments(self, block: Block) -> dict[str, str]:
        comments: dict[str, str] = {}
        for number, line in enumerate(block[1], block[0]):
            if line[0] != "#":
                continue
            key, value = parse_pair_value(line[1:])
            if value is None and key.startswith(("sent_id ", "sent_id\t")):
                key, value = key.split(maxsplit=1)
            if key == "global.columns":
                self._name_columns((value or "").lower().split(), number)
            elif key in ("newdoc", "newdoc id"):
                self._document = value or f"line {number}"
            elif value:
                comments.setdefault(key, value)
        return comments

    def _sentence(self, block: Block, comments: dict[str, str]) -> Sentence | None:
        words: list[Word] = []
        tokens: list[Token] = []
        faults: list[tuple[str, int, str]] = []
        covered = range_line = 0  # The last word that has a token; the line of the latest range.
        start, lines = block
        for number, line in enumerate(lines, start):
            if line[0] == "#":
                if tokens:
                    faults.append(("misplaced-comment", number, "A comment among word lines."))
                continue
            place, form, lemma, upos, xpos, feats, head, deprel, _, misc = self._row(line, number)
            form, (space_after, category) = intern(form), _misc(misc)
            expected = len(words) + 1
            try:
                index = _id(place)
            except (ParseException, ValueError):
                index = None
            if isinstance(index, tuple):
                first, mark, last = index
                if mark == ".":
                    continue
                if first != expected or first <= covered:
                    cause = f"the range {place} overlaps another or does not precede word {first}."
                    raise InputError(self.name, number, cause)
                tokens.append(Token(form, first - 1, last, space_after))
                covered, range_line = last, number
                continue
            if index != expected:
                hint = " Is a blank line missing before this sentence?" if index == 1 else ""
                cause = f"expected the word id {expected}, found {place[:20]!r}.{hint}"
                raise InputError(self.name, number, cause)
            if expected > MAX_WORDS:
                raise InputError(self.name, number, f"a sentence of over {MAX_WORDS:,} words.")
            if expected > covered:
                tokens.append(_token(form, covered, expected, space_after))
                covered = expected
            tag, own_tag, features, relation, repeated, empty = _labels(upos, xpos, feats, deprel)
            if repeated:
                faults.append(("repeated-feature", number, f"A feature is repeated in {feats}."))
            if empty or not (lemma and misc):
                faults.append(("empty-column", number, "An empty column, read as `_`."))
            try:
                parent = _head(head)
            except (ParseException, ValueError):
                parent = None
                faults.append(("invalid-head", number, f"HEAD {head[:20]!r} is not a number."))
            known = intern(lemma) if lemma and (lemma != "_" or form == "_") else None
            labels = tag, own_tag, features, parent, relation, category
            words.append(Word._make((expected, form, known, *labels, number)))
        if covered > len(words):
            cause = f"the range ends at word {covered}, but the sentence has {len(words)} words."
            raise InputError(self.name, range_line, cause)

        for position, word in enumerate(words):
            if word.head and not 0 < word.head <= len(words):
                faults.append(("invalid-head", word.line, f"HEAD {word.head} names no word."))
                words[position] = word._replace(head=None)
        sent_id = comments.get("sent_id")
        text = " ".join(comments.get("text", "").split())
        if not words:
            faults.append(("no-words", start, "A block without words is not a sentence."))
        elif not text:
            faults.append(("no-text", start, "No `# text`; it was rebuilt from the tokens."))
        self.findings += [
            Finding(kind, self.name, line, sent_id, None, message) for kind, line, message in faults
        ]
        if not words:
            return None
        text = text or spell(tokens)
        return Sentence(
            sent_id, text, tuple(words), tuple(tokens), self.name, start, self._document
        )

    def _row(self, line: str, number: int) -> Sequence[str]:
        if len(line) > MAX_LINE:
            raise InputError(self.name, number, f"a line of over {MAX_LINE:,} characters.")
        columns = line.split("\t")
        if len(columns) != self._width:
            raise InputError(
                self.name,
                number,
                f"expected {self._width} tab-separated columns, found {len(columns)}. "
                "CoNLL-U has one tab between columns, and _ in an empty one.",
            )
        if _SPACE.search(line):
            columns = list(map(str.strip, columns))
        row = columns if self._standard else self._columns([*columns, "_"])
        if not row[1]:
            raise InputError(self.name, number, "the FORM column is empty.")
        return row


def _unquoted(text: str) -> str:
    """The text without the quotes, and the empty cells after comments, that a spreadsheet adds."""
    lines = _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text).split("\n")
    return "\n".join(line.rstrip("\t") if line.startswith("#") else line for line in lines)


def _value(column: str) -> str | None:
    return None if column in ("_", "") else intern(column)


@lru_cache(maxsize=4096)
def _misc(column: str) -> tuple[bool, str | None]:
    """Whether a space follows, and the CCG category. The rest of MISC may repeat the form."""
    items = parse_dict_value(column) or {}
    return items.get("SpaceAfter") != "No", items.get("CCG") or None


@lru_cache(maxsize=2**16)
def _labels(
    upos: str, xpos: str, feats: str, deprel: str
) -> tuple[str | None, str | None, Features, str | None, bool, bool]:
    """These columns' values, whether a feature is repeated, and whether a column is empty."""
    features, repeated = _features(feats)
    empty = not (upos and xpos and feats and deprel)
    return _value(upos), _value(xpos), features, _value(deprel), repeated, empty


@lru_cache(maxsize=2**16)
def _features(column: str) -> tuple[Features, bool]:
    """The features in a fixed order, and whether one was repeated (its values are pooled)."""
    items = [parse_pair_value(item) for item in column.split("|") if _value(item)]
    if all(value is None for _, value in items):
        return tuple((name, "") for name, _ in items), False
    values: dict[str, set[str]] = {}
    for name, value in items:
        values.setdefault(name, set()).update((value or "").split(","))
    features = tuple((name, ",".join(sorted(values[name]))) for name in sorted(values))
    return features, len(values) < len(items)
