"""Lemmas as the built-in model reads them: in lower case and without notation."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log2
from unicodedata import normalize

from eval_ud.letters import Alphabet
from eval_ud.treebank import Sentence, Token, Word

# A non-letter that is this much commoner in lemmas than in forms is notation: a compound mark,
# a vowel point or a sense number. Notation is not quality, so it is dropped.
_NOTATION = 10


class Lemmas:
    """The spelling conventions of one version."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        words = [word for sentence in sentences for word in sentence.words]
        forms = "".join(word.form for word in words)
        in_forms = Counter(forms)
        in_lemmas = Counter("".join(word.lemma or "" for word in words))
        notation = {
            ord(mark): None
            for mark, count in in_lemmas.items()
            if not mark.isalpha() and count >= _NOTATION * in_forms[mark]
        }
        self.alphabet = Alphabet.of([forms])
        self.lower = cache(self.alphabet.lower)
        # What a letter costs when a word is spelled out. One more symbol ends the word.
        self.letter_bits = log2(len(set(self.lower("".join(in_forms)))) + 1)
        self._plain = cache(lambda lemma: normalize("NFC", lemma.translate(notation)) or lemma)

    def plain(self, word: Word) -> str:
        """The lemma without notation; empty where there is none."""
        return self._plain(word.lemma or "")

    def stem(self, word: Word) -> str:
        """The lemma without notation, in lower case."""
        return self.lower(self.plain(word))

    def copy(self, sentence: Sentence, tokens: Sequence[Token] | None = None) -> list[str]:
        """For each of these or of all tokens, the stems of its words written out unchanged."""
        stems = list(map(self.stem, sentence.words))
        return ["".join(stems[token.start : token.stop]) for token in tokens or sentence.tokens]
