"""Predicts which tokens are written with capitals."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product

import numpy as np
from rapidfuzz.distance.Prefix import similarity as shared_start

from eval_ud.keys import Ints, best, candidates, chunks, distinct, keys, nest
from eval_ud.models.builtin.backoff import Backoff
from eval_ud.models.builtin.lemmas import Lemmas
from eval_ud.treebank import Sentence

# How a token is cased: its first letter, and the others. The first style is the default.
_STYLES = tuple(product(("as lemma", "upper", "lower"), ("as lemma", "upper", "lower")))


class Capitals:
    """The style in which other groups would case each token."""

    def __init__(self, sentences: Sequence[Sentence], lemmas: Lemmas, groups: Ints) -> None:
        self._lower, self._write = lemmas.lower, cache(partial(_in_style, lemmas))
        self._lemmas = [lemmas.plain(s.words[token.start]) for s in sentences for token in s.tokens]
        forms = (token.form for sentence in sentences for token in sentence.tokens)
        styles = np.fromiter(map(cache(self._style_of), forms, self._lemmas), np.int64)
        contexts = np.fromiter(_contexts(sentences), np.dtype((np.int64, 3))).T
        levels = nest(*contexts, keys(self._lemmas))
        model = Backoff.of(levels, styles, groups)
        self._styles: list[int] = []
        for at in chunks(len(styles)):
            estimate, default = model.given(levels, groups, at), np.arange(len(styles[at]))
            rows, tried = distinct(estimate.commonest(1), candidates(default, 0))
            self._styles += tried[best(rows, estimate.log_probability(rows, tried, -3.0))].tolist()

    def apply(self, forms: Sequence[str]) -> list[str]:
        """The lower-case forms, one for each token, with their capitals."""
        return list(map(self._write, forms, self._lemmas, self._styles))

    def _style_of(self, form: str, lemma: str) -> int:
        lower = self._lower(form)
        for style in range(len(_STYLES)):
            if self._write(lower, lemma, style) == form:
                return style
        return 0


def _in_style(lemmas: Lemmas, form: str, lemma: str, style: int) -> str:
    if not style and lemma.islower():
        return form
    shared = shared_start(form, lemmas.lower(lemma))
    like_lemma = lemma[:shared] + form[shared:]
    if not shared and lemma[:1].isupper():
        like_lemma = lemmas.alphabet.upper(form[:1]) + form[1:]
    ways = {"as lemma": like_lemma, "upper": lemmas.alphabet.upper(form), "lower": form}
    first, others = _STYLES[style]
    return ways[first][:1] + ways[others][1:]


def _contexts(sentences: Sequence[Sentence]) -> Iterator[tuple[int, int, int]]:
    """For each token, keys of ever finer evidence, none of which comes from a form."""
    for sentence in sentences:
        words = [sentence.words[token.start] for token in sentence.tokens]
        cases = [_case(word.lemma or "") for word in words]
        opening, before = True, None
        for word, case, after in zip(words, cases, [*cases[1:], None], strict=True):
            yield hash((opening, case)), hash(word.upos), hash((before, after == "title"))
            uncased = case == "none" and word.upos in ("PUNCT", "SYM", None)
            opening = opening and uncased and word.lemma is not None
            before = word.lemma if uncased else case == "title"


def _case(lemma: str) -> str:
    if lemma.islower():
        return "lower"
    return "title" if lemma[:1].isupper() else "none"
