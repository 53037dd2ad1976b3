"""The unit of the `token` measure. It comes from the text alone, so both versions share it."""

import regex

_UNSPACED = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\p{Yi}"
    r"\p{Tai_Tham}\p{Javanese}\p{Balinese}ー"
)
_TOKEN = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+|\S", regex.V1)
_UNSPACED_LETTER = regex.compile(f"[{_UNSPACED}]")


def tokenize(text: str) -> list[str]:
    """Runs of letters, marks and digits, and single other characters.

    In scripts without spaces every character is a token.
    """
    tokens: list[str] = _TOKEN.findall(text)
    return tokens


def is_unspaced(text: str) -> bool:
    """Whether much of the text is in a script that does not separate words."""
    return 4 * len(_UNSPACED_LETTER.findall(text)) > len(text)
