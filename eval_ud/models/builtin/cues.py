"""What the built-in model knows of a word, and the same as keys to count."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from eval_ud.letters import VOWEL, pattern
from eval_ud.models.builtin.counts import Ints, keys, number


class Cue(NamedTuple):
    """All that a form is predicted from. Text is in lower case."""

    stem: str
    tags: tuple[Hashable, ...]  # The POS, then the others in one fixed order.
    host: str = ""  # The form that the word follows inside a multiword token.


class Evidence:
    """The cues of some words, one row each, and the group that each word belongs to."""

    def __init__(self, cues: Sequence[Cue], groups: Ints) -> None:
        self.cues, self.groups = cues, groups
        self.kind, self.kinds = number(cues)
        self.pos = self.key(lambda cue: cue.tags[0])
        self.tags = self.key(lambda cue: cue.tags)
        self.stem = self.key(lambda cue: cue.stem)
        self.host = self.key(lambda cue: pattern(cue.host[-1:]))
        self.last_letter = self.key(lambda cue: cue.stem[-1:])
        # The stem's ending, ever finer.
        self.endings = [
            self.key(lambda cue: pattern(cue.stem[-1:]) == VOWEL),
            self.key(lambda cue: pattern(cue.stem[-1:])),
            self.key(lambda cue: cue.stem[-2:]),
            self.key(lambda cue: cue.stem[-3:]),
            self.stem,
        ]

    def key(self, of: Callable[[Cue], Hashable]) -> Ints:
        """A key for each row, worked out once for each distinct cue."""
        return keys(map(of, self.kinds))[self.kind]
