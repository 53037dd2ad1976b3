"""How often each rule held, and the scores that follow."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from eval_ud.grammar.rules import KINDS, Unit


def mean(values: Iterable[float | None]) -> float | None:
    """The mean of the values that are known; None if none is."""
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


class Counts(NamedTuple):
    """A unit's edges: those with its pattern, those with its feature too, those where it holds."""

    applicable: int = 0
    checked: int = 0
    satisfied: int = 0

    @property
    def violations(self) -> int:
        return self.checked - self.satisfied

    @property
    def rate(self) -> float | None:
        return share(self.satisfied, self.checked)

    def describe(self) -> str:
        if not self.checked:
            return "no rule could be checked"
        return f"{self.violations:,} of {self.checked:,} checks failed"

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("applicable", "checked", "violations")}


@dataclass(frozen=True, slots=True)
class Tally:
    """The pooled counts of the units that apply to some text."""

    units: Mapping[Unit, Counts]

    def __getitem__(self, unit: Unit) -> Counts:
        return self.units.get(unit, Counts())

    @property
    def total(self) -> Counts:
        return Counts(*map(sum, zip(*self.units.values(), strict=True)))

    @property
    def score(self) -> float | None:
        """The mean rate of the units that could be checked; None if none could."""
        return mean(counts.rate for counts in self.units.values())

    @property
    def compat(self) -> float:
        """The original program's score, to which whatever cannot be checked is well formed."""
        rates = [1 - counts.violations / counts.applicable for counts in self.units.values()]
        return fmean(rates or [1])

    def as_json(self) -> dict[str, Any]:
        return {"score": self.score, **self.total.as_json()}

    def kind_rows(self) -> list[dict[str, Any]]:
        """The subscore and counts of each kind of rule."""
        kinds = {k: {u: c for u, c in self.units.items() if u.kind == k} for k in KINDS}
        return [{"kind": kind, **Tally(units).as_json()} for kind, units in kinds.items()]

    def unit_rows(self) -> list[dict[str, Any]]:
        return [{"rule": u.name, "rate": c.rate, **c.as_json()} for u, c in self.units.items()]
