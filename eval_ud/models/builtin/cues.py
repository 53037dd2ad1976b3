"""What the built-in model knows of some words, as keys to count."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eval_ud.keys import Ints, Item, join, keys, number
from eval_ud.letters import VOWEL, last_vowel, pattern

Tags = tuple[Hashable, ...]  # The POS, then the others in one fixed order.


class Column(Generic[Item]):
    """An item for each row. What follows from an item is worked out once."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.codes, self.kinds = number(items)

    def key(self, of: Callable[[Item], Hashable]) -> Ints:
        return keys(map(of, self.kinds))[self.codes]


class Cues(NamedTuple):
    """A row for each word: all that its form is predicted from, but for its tags."""

    groups: Ints
    text: NDArray[np.object_]  # The stem, in lower case.
    pos: Ints
    # The stem's ending, ever finer: vowel or not, which consonant, two letters, three, all.
    endings: Ints
    last_letter: Ints
    host: Ints  # The form that the word follows inside a multiword token.
    host_letter: Ints
    host_vowel: Ints

    @classmethod
    def of(cls, stems: Iterable[str], pos: Ints, groups: Ints) -> "Cues":
        """The cues of words that follow no host."""
        column = Column(stems)
        endings = (
            column.key(lambda stem: pattern(stem[-1:]) == VOWEL),
            column.key(lambda stem: pattern(stem[-1:])),
            column.key(lambda stem: stem[-2:]),
            column.key(lambda stem: stem[-3:]),
            column.key(str),
        )
        text = np.array(column.kinds, object)[column.codes]
        last_letter, none = column.key(lambda stem: stem[-1:]), np.zeros_like(pos)
        return cls(groups, text, pos, np.stack(endings, axis=1), last_letter, none, none, none)

    @property
    def stem(self) -> Ints:
        return self.endings[:, -1]

    def after(self, hosts: Iterable[str]) -> "Cues":
        """The same words after these forms. An empty one is no host."""
        column = Column(hosts)
        return self._replace(
            host=column.key(str),
            host_letter=column.key(lambda host: pattern(host[-1:])),
            host_vowel=column.key(vowel_key),
        )

    def take(self, rows: Ints | slice) -> "Cues":
        return Cues._make(column[rows] for column in self)

    def whole(self, tags: Ints) -> Ints:
        """A key that words share if nothing tells them apart."""
        return join(join(self.stem, self.host), tags)


def vowel_key(text: str) -> int:
    """The code point of the last vowel; 0 if there is none."""
    return ord(last_vowel(text) or "\0")
