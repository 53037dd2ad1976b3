"""Finds the words that changed in a pair of sentences."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import attrgetter, ne
from typing import NamedTuple

from eval_ud.changes.patterns import head_pattern, range_pattern, stretch_pattern, word_patterns
from eval_ud.report.rows import Pattern
from eval_ud.treebank import Pair, Word

_COMPARED = attrgetter("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "category")


class Difference(NamedTuple):
    """A word of each version, or stretches that do not correspond word by word."""

    old: Sequence[Word]
    new: Sequence[Word]
    old_tokens: slice  # Those that hold the words. They spell the same piece of text.
    new_tokens: slice
    patterns: tuple[Pattern, ...]


def differences(pair: Pair, xpos: bool = False) -> list[Difference]:
    """The pair's differences from left to right. A head that only got another number is none."""
    old, new = pair.old, pair.new
    if old.tokens != new.tokens:
        return _across_tokenizations(pair, xpos)
    found = []
    unequal = map(ne, map(_COMPARED, old.words), map(_COMPARED, new.words))
    token = 0
    for place in compress(count(), unequal):
        before, after = old.words[place], new.words[place]
        if patterns := _patterns(pair, before, after, before.head != after.head, xpos):
            while new.tokens[token].stop <= place:
                token += 1
            tokens = slice(token, token + 1)
            found.append(Difference((before,), (after,), tokens, tokens, patterns))
    return found


def _across_tokenizations(pair: Pair, xpos: bool) -> list[Difference]:
    units = list(_units(pair))
    # For each word id, from the root's 0, the unit that it is in.
    old_units = [-1, *(number for number, unit in enumerate(units) for _ in unit.old)]
    new_units = [-1, *(number for number, unit in enumerate(units) for _ in unit.new)]
    found = []
    for old, new, old_tokens, new_tokens, patterns in units:
        if len(old) == len(new) == 1:
            before, after = old[0].head, new[0].head
            moved = before != after
            if before and after:
                moved = old_units[before] != new_units[after]
            patterns += _patterns(pair, old[0], new[0], moved, xpos)
        if patterns:
            found.append(Difference(old, new, old_tokens, new_tokens, patterns))
    return found


def _units(pair: Pair) -> Iterator[Difference]:
    """All words in the smallest corresponding units, with what changed in their tokenization."""
    old_tokens = new_tokens = slice(0, 0)
    for span in pair.spans():
        old, new = pair.words_in(span)
        old_tokens = slice(old_tokens.stop, old_tokens.stop + len(span.old))
        new_tokens = slice(new_tokens.stop, new_tokens.stop + len(span.new))
        if len(old) == len(new) == 1:
            yield Difference(old, new, old_tokens, new_tokens, ())
        elif len(old) == len(new) and (
            len(span.old) == len(span.new) == 1
            or [word.form for word in old] == [word.form for word in new]
        ):
            regrouped = range_pattern(span, new)
            for place, (before, after) in enumerate(zip(old, new, strict=True)):
                patterns = (regrouped,) if regrouped and not place else ()
                yield Difference((before,), (after,), old_tokens, new_tokens, patterns)
        else:
            yield Difference(old, new, old_tokens, new_tokens, (stretch_pattern(old, new),))


def _patterns(pair: Pair, old: Word, new: Word, moved: bool, xpos: bool) -> tuple[Pattern, ...]:
    patterns = word_patterns(old, new, xpos)
    if moved:
        return (*patterns, head_pattern(new, pair.old.head_of(old), pair.new.head_of(new)))
    return patterns
