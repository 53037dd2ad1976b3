"""What scripts say about their letters: which are vowels, and how capitals are written."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

# Stands for any vowel in a pattern.
VOWEL = "\0"

# The scripts that put no spaces between words, for a character class of `regex`.
UNSPACED = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\p{Yi}"
    r"\p{Tai_Tham}\p{Javanese}\p{Balinese}ー"
)

# Latin, Cyrillic, Greek, Armenian and Georgian. Accented letters count as their base letter.
_VOWELS = frozenset("aeiouyıæøœəɛɔɨʉаеиоуыэюяієәөүұαεηιουωաեէըիոօაეიოუ")


@cache
def is_vowel(letter: str) -> bool:
    """Whether a lower-case letter is a vowel."""
    return letter != "й" and unicodedata.normalize("NFD", letter)[0] in _VOWELS


class _Patterns(dict[int, str]):
    """A table for `str.translate` that learns each letter when it first meets it."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, VOWEL if is_vowel(chr(code)) else chr(code))


_PATTERNS = _Patterns()


def pattern(text: str) -> str:
    """The lower-case text with `VOWEL` for each vowel."""
    return text.translate(_PATTERNS)


def last_vowel(text: str) -> str:
    """The last vowel of a lower-case text, or nothing."""
    return next(filter(is_vowel, reversed(text)), "")


@dataclass(frozen=True, slots=True)
class Alphabet:
    """Upper and lower case. Alphabets with a dotless ı pair it with I, and i with İ."""

    dotless: bool = False

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Alphabet":
        """The alphabet that the texts are written in. A few foreign names do not decide it."""
        text = "".join(texts)
        return cls(dotless=10 * text.count("ı") > text.count("i"))

    def lower(self, text: str) -> str:
        return (text.replace("I", "ı") if self.dotless else text).replace("İ", "i").lower()

    def upper(self, text: str) -> str:
        return (text.replace("i", "İ") if self.dotless else text).upper()
