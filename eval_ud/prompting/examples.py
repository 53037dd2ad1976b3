"""Chooses the examples that a prompt shows. None comes from a sentence with the asked text."""

import hashlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from os.path import commonprefix
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel
from rapidfuzz.process import extract

from eval_ud.edits import edit_between
from eval_ud.letters import Alphabet, last_vowel, pattern
from eval_ud.prompting.verbalizer import joined_lemma
from eval_ud.treebank import Sentence, Token, Word

EXAMPLES = 6
CHOICES_FROM = 4  # The nearest examples, whose edits give the forms to choose from.

_IDEAL_LENGTH = range(5, 10)  # Of a worked example, in words.
_WINDOW = 2 * EXAMPLES  # Lemmas looked at on each side of the asked one, in order of their endings.
_TAG_SETS = 20  # The most similar sets, where examples are sought if the same one has too few.


def lot(seed: int, text: str) -> bytes:
    """A place in a seeded order, which depends neither on the files nor on the other sentences."""
    return hashlib.sha256(f"{seed} {text}".encode()).digest()


def suitability(sentence: Sentence, seed: int) -> tuple[int, bytes]:
    """A key by which the best worked example sorts first. It does not look at the forms."""
    misfit = min(abs(len(sentence.words) - length) for length in _IDEAL_LENGTH)
    return misfit, lot(seed, repr([(word.lemma, word.upos) for word in sentence.words]))


class Example(NamedTuple):
    lemma: str
    form: str


class TokenExamples:
    """A version's tokens, to be looked up by their tags and by how their lemmas end."""

    def __init__(self, sentences: Sequence[Sentence], alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        # For each tag set and lemma, how often each form occurs in each text.
        self._seen: defaultdict[Hashable, defaultdict[str, Counter[tuple[str, str]]]]
        self._seen = defaultdict(lambda: defaultdict(Counter))
        for sentence in sentences:
            opening = opening_token(sentence)
            for token in sentence.tokens:
                words, form = sentence.words[token.start : token.stop], token.form
                if token is opening and not joined_lemma(words)[0].isupper():
                    form = alphabet.lower(form)
                self._seen[_tags(words)][joined_lemma(words)][form, sentence.text] += 1
        self._tag_sets = sorted(self._seen, key=repr)
        self._similar = cache(self._similar_tags)
        self._in_order = cache(lambda tags: sorted(map(self._ending, self._seen[tags])))
        self._forms = cache(self._count_forms)

    def near(self, words: Sequence[Word], text: str) -> list[Example]:
        """Examples for a token of the sentence with this text, the nearest last."""
        tags, lemma = _tags(words), joined_lemma(words)
        found = chain.from_iterable(
            self._with_tags(each, lemma, text) for each in self._similar(tags)
        )
        return list(islice(found, EXAMPLES))[::-1]

    def _similar_tags(self, tags: tuple[Hashable, ...]) -> list[Hashable]:
        sets: Any = self._tag_sets
        matches = extract(tags, sets, scorer=Indel.distance, limit=_TAG_SETS)
        return [match[0] for match in matches]

    def _with_tags(self, tags: Hashable, lemma: str, text: str) -> Iterator[Example]:
        endings, asked = self._in_order(tags), self._ending(lemma)
        place = bisect_left(endings, asked)
        window = endings[max(place - _WINDOW, 0) : place + _WINDOW]
        for _, other in sorted(window, key=lambda each: -len(commonprefix([each[0], asked[0]]))):
            if self._alphabet.lower(other) == self._alphabet.lower(lemma):
                continue
            own = self._seen[tags][other]
            counts = [(own[form, text] - count, form) for form, count in self._forms(tags, other)]
            if min(counts)[0] < 0:
                yield Example(other, min(counts)[1])

    def _count_forms(self, tags: Hashable, lemma: str) -> list[tuple[str, int]]:
        return list(Counter(form for form, _ in self._seen[tags][lemma].elements()).items())

    def _ending(self, lemma: str) -> tuple[str, str]:
        """A key that lemmas share more of, the more alike they are likely to inflect."""
        parts = self._alphabet.lower(lemma).split("+")
        main = max(parts, key=len)
        clitics = "+".join(part for part in parts if part is not main)
        final = pattern(main[-1:])
        kind = "V" if final != main[-1:] else "C"
        return f"{clitics} {kind}{last_vowel(main) or '-'}{main[::-1]}", lemma


def suggested_forms(lemma: str, examples: Sequence[Example]) -> tuple[str, ...]:
    """What the lemma becomes under the nearest examples' edits; itself if none applies."""
    edits = (edit_between(*example) for example in reversed(examples[-CHOICES_FROM:]))
    forms = (
        edit.base(lemma) + edit.suffix
        for edit in edits
        if lemma.startswith(edit.cut_start) and len(lemma) >= len(edit.cut_start + edit.cut_end)
    )
    return tuple(dict.fromkeys(filter(None, forms))) or (lemma,)


def opening_token(sentence: Sentence) -> Token | None:
    """The first token that is not punctuation, which a capital is expected of."""
    return next((t for t in sentence.tokens if sentence.words[t.start].upos != "PUNCT"), None)


def _tags(words: Sequence[Word]) -> tuple[Hashable, ...]:
    return tuple(tag for word in words for tag in word.tags())
