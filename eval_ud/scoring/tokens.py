"""The unit of the `token` measure. It comes from the text alone, so both versions share it."""

from functools import lru_cache
from itertools import chain

import regex

from eval_ud.letters import UNSPACED

_TOKEN = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+|\S", regex.V1)
_UNSPACED_LETTER = regex.compile(f"[{UNSPACED}]")
_tokens_in = lru_cache(maxsize=2**15)(_TOKEN.findall)


def tokenize(text: str) -> list[str]:
    """Runs of letters, marks and digits, and single other characters.

    In scripts without spaces every character is a token.
    """
    return list(chain.from_iterable(map(_tokens_in, text.split())))


def is_unspaced(text: str) -> bool:
    """Whether much of the text is in a script that does not separate words."""
    unspaced = _UNSPACED_LETTER.findall("".join(set(text)))
    return bool(unspaced) and 4 * len(_UNSPACED_LETTER.findall(text)) > len(text)
