"""Aligns two versions of a sentence by their characters, so that retokenization shifts nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import attrgetter, itemgetter, ne
from typing import Literal, NamedTuple

from rapidfuzz.distance import Levenshtein

from eval_ud.ccg.derivation import skeleton
from eval_ud.treebank.sentence import Sentence, Token, Word

Change = Literal["tokenization", "morphology", "syntax", "derivation"]

_FORM = attrgetter("form")
_MORPHOLOGY = attrgetter("lemma", "upos", "feats", "category")
_SYNTAX = attrgetter("head", "deprel")
_ANNOTATION = itemgetter(slice(1, -1))  # All but a word's id and line.


class Span(NamedTuple):
    """The smallest stretch of text that starts and ends at a token boundary in both versions."""

    old: tuple[Token, ...]
    new: tuple[Token, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Pair:
    """Two versions of one sentence."""

    old: Sentence
    new: Sentence
    how: str = "id and text"  # What showed that they belong together.

    def __iter__(self) -> Iterator[Sentence]:
        return iter((self.old, self.new))

    def __getitem__(self, side: int) -> Sentence:
        """The old version for 0, the new one for 1."""
        return self.new if side else self.old

    @property
    def text(self) -> str:
        """A text that stands for the pair, whichever version is called old."""
        return min(self.old.text, self.new.text)

    @property
    def moved(self) -> bool:
        """Whether the sentence went to another split."""
        return None not in (splits := {self.old.split, self.new.split}) and len(splits) > 1

    def spans(self) -> list[Span]:
        """Spans that cover both versions in order. None is empty on either side."""
        old, new = self.old.tokens, self.new.tokens
        cuts = pairwise(_shared_boundaries(old, new))
        return [Span(old[i:next_i], new[j:next_j]) for (i, j), (next_i, next_j) in cuts]

    def words_in(self, span: Span) -> tuple[tuple[Word, ...], tuple[Word, ...]]:
        """The span's words in the old and in the new version."""
        return (
            self.old.words[span.old[0].start : span.old[-1].stop],
            self.new.words[span.new[0].start : span.new[-1].stop],
        )

    def aligned_words(self) -> list[tuple[Word, Word]]:
        """The words that correspond one to one. Words that were split or merged are left out."""
        if _forms(self.old.words) == _forms(self.new.words):
            return list(zip(self.old.words, self.new.words, strict=True))
        aligned: list[tuple[Word, Word]] = []
        for old, new in map(self.words_in, self.spans()):
            if len(old) == len(new) == 1 or _forms(old) == _forms(new):
                aligned += zip(old, new, strict=True)
        return aligned

    def change(self) -> Change | None:
        """The first kind of change that the pair has. XPOS, DEPS and MISC do not count."""
        old, new = self.old, self.new
        if _forms(old.words) != _forms(new.words) or _multiwords(old) != _multiwords(new):
            return "tokenization"
        if any(self._differs(_MORPHOLOGY)):
            return "morphology"
        if any(self._differs(_SYNTAX)):
            return "syntax"
        return "derivation" if self.rederived() else None

    def rederived(self) -> bool:
        """Whether both versions have a CCG tree, and those differ in categories or brackets."""
        before, after = (each.derivation and each.derivation.tree for each in self)
        return bool(before and after and skeleton(before) != skeleton(after))

    def changed_words(self) -> int:
        """How many words are annotated differently, by the version that has more of them."""
        if self.old.tokens == self.new.tokens:
            return sum(self._differs(_ANNOTATION))
        return sum(max(map(len, self.words_in(span))) for span in self.changed_spans())

    def changed_spans(self) -> list[Span]:
        """The spans whose words differ in number or in any annotation.

        A head that merely got another number is no difference.
        """
        spans = self.spans()
        old_places = _places([span.old for span in spans])
        new_places = _places([span.new for span in spans])
        return [
            span
            for span, (old, new) in zip(spans, map(self.words_in, spans), strict=True)
            if _annotation(old, old_places) != _annotation(new, new_places)
        ]

    def _differs(self, part: Callable[[Word], object]) -> Iterator[bool]:
        return map(ne, map(part, self.old.words), map(part, self.new.words))


def _forms(items: Sequence[Word] | Sequence[Token]) -> list[str]:
    return list(map(_FORM, items))


def _multiwords(sentence: Sentence) -> list[tuple[str, int, int]]:
    if len(sentence.tokens) == len(sentence.words):
        return []
    return [token[:3] for token in sentence.tokens if token.stop - token.start > 1]


def _places(spans: Sequence[tuple[Token, ...]]) -> list[int]:
    """For each word id, from the root's 0, the number of its span."""
    sizes = (span[-1].stop - span[0].start for span in spans)
    return [-1, *(number for number, size in enumerate(sizes) for _ in range(size))]


def _annotation(words: Sequence[Word], places: Sequence[int]) -> list[tuple[object, ...]]:
    return [
        (_MORPHOLOGY(word), word.xpos, word.deprel, word.head and places[word.head])
        for word in words
    ]


def _shared_boundaries(old: Sequence[Token], new: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Token numbers at which both versions have a boundary, from (0, 0) to their ends."""
    old_forms, new_forms = _forms(old), _forms(new)
    if old_forms == new_forms:
        yield from ((i, i) for i in range(len(old) + 1))
        return
    old_text, old_at = _letters(old_forms)
    new_text, new_at = _letters(new_forms)
    last = (0, 0)
    yield last
    for block in Levenshtein.editops(old_text, new_text).as_matching_blocks():
        for offset in range(block.size + 1):
            i, j = old_at.get(block.a + offset, 0), new_at.get(block.b + offset, 0)
            if last[0] < i < len(old) and last[1] < j < len(new):
                last = (i, j)
                yield last
    yield len(old), len(new)


def _letters(forms: Sequence[str]) -> tuple[str, dict[int, int]]:
    """The forms run together, and how many tokens end by each offset that is a boundary."""
    pieces = ["".join(form.split()) for form in forms]
    ends = accumulate(map(len, pieces))
    return "".join(pieces), {end: count for count, end in enumerate(ends, 1)}
