"""Agreement, case and verb-form rules, and when they hold."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Side = Literal["both", "dependent", "head"]
Scheme = Literal["UD", "SUD"]

SIDES: tuple[Side, Side] = ("dependent", "head")
# The features that argument-structure rules constrain, with the names of those kinds of rule.
GOVERNED = {"Case": "case", "VerbForm": "verb-form"}
KINDS = ("agreement", *GOVERNED.values())
ANY_LANGUAGE = "und"  # ISO 639 for "undetermined".


class Pattern(NamedTuple):
    """A relation with its subtype, and the UPOS at both of its ends."""

    deprel: str
    dependent: str
    head: str

    def __str__(self) -> str:
        return "-".join(self)


class Unit(NamedTuple):
    """An agreement rule, or one constrained side of an argument-structure rule."""

    pattern: Pattern
    feature: str
    side: Side = "both"  # Both for agreement.
    allowed: tuple[str, ...] = ()  # A multi-valued one is joined by commas.

    @property
    def kind(self) -> str:
        return "agreement" if self.side == "both" else GOVERNED[self.feature]

    @property
    def name(self) -> str:
        """A stable id, such as `agreement:det-DET-NOUN:Case` or `case:obj-PRON-VERB:dependent`."""
        return f"{self.kind}:{self.pattern}:{self.feature if self.side == 'both' else self.side}"

    def holds(self, dependent: Mapping[str, str], head: Mapping[str, str]) -> bool | None:
        """Whether words with these features satisfy the rule; None if it cannot be checked."""
        if self.side == "both":
            found, wanted = dependent.get(self.feature), head.get(self.feature)
        else:
            found = (head if self.side == "head" else dependent).get(self.feature)
            wanted = ",".join(self.allowed)
        if not found or not wanted:
            return None
        return found == wanted or not set(found.split(",")).isdisjoint(wanted.split(","))


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of one language."""

    units: tuple[Unit, ...]
    language: str = ANY_LANGUAGE

    @classmethod
    def merged(cls, units: Iterable[Unit], language: str = ANY_LANGUAGE) -> "Rules":
        """Each unit once. A side that is constrained several times allows all those values."""
        values: dict[Unit, dict[str, None]] = {}
        for unit in units:
            values.setdefault(unit._replace(allowed=()), {}).update(dict.fromkeys(unit.allowed))
        return cls(tuple(u._replace(allowed=tuple(each)) for u, each in values.items()), language)

    @property
    def sizes(self) -> tuple[int, int]:
        """How many agreement rules and how many argument-structure rules there are."""
        governed = {(unit.pattern, unit.feature) for unit in self.units if unit.side != "both"}
        return sum(unit.side == "both" for unit in self.units), len(governed)

    def describe(self) -> str:
        return "{} agreement and {} argument-structure rules".format(*self.sizes)

    def shared_with(self, other: "Rules") -> "Rules":
        """The units that both sets have, allowing the values of either.

        Rules on `dep` are left out: that label states no relation, and a version could gain
        checks by using it for everything.
        """
        names = {unit.name for unit in self.units} & {unit.name for unit in other.units}
        units = (u for u in self.units + other.units if u.name in names)
        return Rules.merged(sorted(u for u in units if u.pattern.deprel != "dep"), self.language)


def scheme(patterns: Iterable[Pattern]) -> Scheme:
    """SUD if one of its own relations occurs."""
    relations = {pattern.deprel.partition("@")[0].partition(":")[0] for pattern in patterns}
    return "SUD" if relations & {"subj", "mod", "udep", "comp"} else "UD"
