"""What a check is: a module with an `examine` and a `compare` function."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from eval_ud.options import Options
from eval_ud.scoring.statistics import Favours
from eval_ud.treebank import Finding, Pairing, Treebank

# Plain JSON data. The reports print a list of flat objects as a table, the rest as key and value.
Details = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Examination:
    """What a check found in one version. It crosses processes, so it holds no `Sentence`."""

    value: float | None  # The headline figure.
    summary: str  # The same in a few words: "175 errors in 120 of 1,958 sentences".
    findings: Sequence[Finding] = ()  # The likeliest first.
    details: Details = field(default_factory=dict)
    notes: Sequence[str] = ()
    private: Any = None  # What the check's own `compare` needs. It is never shown.


@dataclass(frozen=True, slots=True)
class Versions:
    """Two versions and their pairs."""

    old: Treebank
    new: Treebank
    pairing: Pairing


@dataclass(frozen=True, slots=True)
class Judgement:
    """A check's comparison. It may have examined the versions anew, by a common standard."""

    old: Examination
    new: Examination
    favours: Favours | None = None  # None from a check that only informs.
    details: Details = field(default_factory=dict)
    notes: Sequence[str] = ()


class NotApplicableError(Exception):
    """The check cannot say anything about this treebank. The message says why, in a sentence."""


class Check(Protocol):
    """Both functions may raise `NotApplicableError` or `MissingExtraError`."""

    def examine(self, treebank: Treebank, options: Options) -> Examination:
        """Look at one version. This may run in a worker process."""
        ...

    def compare(
        self, versions: Versions, old: Examination, new: Examination, options: Options
    ) -> Judgement: ...
