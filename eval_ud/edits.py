"""How a form differs from its stem, in a way that carries over to other stems."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance.Prefix import similarity as shared_start

from eval_ud.letters import pattern

# The search for a common substring is quadratic. Longer words are addresses and the like.
_LONGEST_SEARCHED = 64


class Edit(NamedTuple):
    """What is cut from and added to each end of a stem."""

    cut_start: str = ""
    prefix: str = ""
    cut_end: str = ""
    suffix: str = ""

    def shape(self) -> "Edit":
        """The edit with the vowels at the end left open, since they often follow the stem's."""
        return Edit(self.cut_start, self.prefix, pattern(self.cut_end), pattern(self.suffix))

    def fits(self, stem: str) -> bool:
        """Whether the stem has what this shape cuts."""
        return (
            len(stem) >= len(self.cut_start) + len(self.cut_end)
            and stem.startswith(self.cut_start)
            and pattern(stem).endswith(self.cut_end)
        )

    def base(self, stem: str) -> str:
        """The form that the edit makes of a stem, up to the suffix."""
        return self.prefix + stem[len(self.cut_start) : len(stem) - len(self.cut_end)]


@lru_cache(maxsize=2**17)
def edit_between(stem: str, form: str) -> Edit:
    """The edit that keeps the longest common substring. One inner letter is too little to keep."""
    in_stem, in_form, size = 0, 0, shared_start(stem, form)
    if size < min(len(stem), len(form)) and max(len(stem), len(form)) <= _LONGEST_SEARCHED:
        start, wanted = 0, max(size, 1) + 1
        while start + wanted <= len(stem):
            if (found := form.find(stem[start : start + wanted])) < 0:
                start += 1
            else:
                in_stem, in_form, size, wanted = start, found, wanted, wanted + 1
    return Edit(stem[:in_stem], form[:in_form], stem[in_stem + size :], form[in_form + size :])
