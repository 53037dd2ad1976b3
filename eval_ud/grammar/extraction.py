"""Learns rules from a treebank's edges."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eval_ud.errors import EvalUDError
from eval_ud.grammar.census import Census, Edge
from eval_ud.grammar.rules import ANY_LANGUAGE, GOVERNED, SIDES, Pattern, Rules, Unit

# The published defaults: (below so many sentences, an agreement rule needs more edges than this).
_MIN_EDGES = ((200, 5), (1_000, 10), (5_000, 20), (math.inf, 50))
_MIN_COUNT, _MIN_COUNT_BY_LANGUAGE = 100, {"cs": 500, "ru": 500}


@dataclass(frozen=True, slots=True, kw_only=True)
class Thresholds:
    """What makes a rule. The defaults are the paper's."""

    agreement: float = 0.9  # A candidate agrees on more than this share of its edges,
    min_edges: int | None = None  # and has more edges than this. None goes by the treebank's size.
    coverage: float = 0.8  # The commonest candidates are kept until they pass this share of edges.
    min_count: int | None = None  # Observations of a constrained side. None goes by the language.
    divergence: float = 0.9  # The least KL divergence of a constrained side, in nats.
    min_share: float = 0.1  # The least share of an allowed value.

    def __post_init__(self) -> None:
        shares = ("agreement", "coverage", "min_share")
        for name in (*shares, "min_edges", "min_count", "divergence"):
            value, top = getattr(self, name), 1 if name in shares else math.inf
            if value is not None and not 0 <= value <= top:
                allowed = "from 0 to 1" if name in shares else "0 or more"
                raise EvalUDError(f"--{name.replace('_', '-')} must be {allowed}, not {value}.")


class Agreement(NamedTuple):
    """The evidence for an agreement rule."""

    unit: Unit
    edges: int  # Where both words have the feature.
    rate: float  # The share of those with equal values.
    chance: float  # The rate if the two words took their values independently.


class Government(NamedTuple):
    """The evidence for a constrained side."""

    unit: Unit
    edges: int
    divergence: float  # Of the side's values from those of all words with its UPOS.


@dataclass(frozen=True, slots=True)
class Extraction:
    language: str
    candidates: Sequence[Agreement]  # The commonest first.
    agreement: Sequence[Agreement]  # The candidates that were kept.
    government: Sequence[Government]

    @property
    def rules(self) -> Rules:
        units = [each.unit for each in self.agreement] + [each.unit for each in self.government]
        return Rules(tuple(units), self.language)


def extract(
    census: Census, language: str | None = None, thresholds: Thresholds | None = None
) -> Extraction:
    """The rules that a treebank follows, with the evidence for each."""
    thresholds = thresholds or Thresholds()
    min_edges, min_count = thresholds.min_edges, thresholds.min_count
    if min_edges is None:
        min_edges = next(edges for size, edges in _MIN_EDGES if len(census.sentences) < size)
    if min_count is None:
        min_count = _MIN_COUNT_BY_LANGUAGE.get(language or "", _MIN_COUNT)

    candidates: list[Agreement] = []
    for pattern, edges in census.patterns.items():
        found = (a for a in _agreements(pattern, edges, min_edges) if a.rate > thresholds.agreement)
        candidates += sorted(found, key=lambda each: (-each.rate, each.unit.feature))
    candidates.sort(key=lambda each: -each.edges)
    return Extraction(
        language or ANY_LANGUAGE,
        candidates,
        list(_commonest(candidates, thresholds.coverage)),
        list(_government(census, min_count, thresholds)),
    )


def _agreements(pattern: Pattern, edges: Sequence[Edge], min_edges: int) -> Iterator[Agreement]:
    pairs: defaultdict[str, dict[tuple[str, str], int]] = defaultdict(lambda: defaultdict(int))
    for _, dependent, head, frequency in edges:
        for feature in dependent.keys() & head.keys():
            pairs[feature][dependent[feature], head[feature]] += frequency
    for feature, counts in pairs.items():
        if (total := sum(counts.values())) <= min_edges:
            continue
        below: Counter[str] = Counter()
        above: Counter[str] = Counter()
        for (low, high), frequency in counts.items():
            below[low] += frequency
            above[high] += frequency
        equal = sum(counts.get((value, value), 0) for value in below)
        chance = sum(below[value] * above[value] for value in below) / total**2
        yield Agreement(Unit(pattern, feature), total, equal / total, chance)


def _commonest(candidates: Sequence[Agreement], coverage: float) -> Iterator[Agreement]:
    covered, total = 0, sum(each.edges for each in candidates)
    for candidate in candidates:
        yield candidate
        covered += candidate.edges
        if covered / total > coverage:
            return


def _government(census: Census, min_count: int, thresholds: Thresholds) -> Iterator[Government]:
    overall: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for upos, features, frequency in census.taggings:
        for feature in GOVERNED.keys() & features.keys():
            overall[upos, feature][features[feature]] += frequency
    for pattern, edges in census.patterns.items():
        if sum(edge.frequency for edge in edges) < min_count:
            continue
        for feature in GOVERNED:
            for side in SIDES:
                local: Counter[str] = Counter()
                for edge in edges:
                    if value := getattr(edge, side).get(feature):
                        local[value] += edge.frequency
                if local.total() < min_count:
                    continue
                shares = _shares(local)
                prior = _shares(overall[getattr(pattern, side), feature])
                divergence = round(sum(p * math.log(p / prior[v]) for v, p in shares.items()), 4)
                allowed = tuple(v for v, p in shares.items() if round(p, 3) >= thresholds.min_share)
                if allowed and divergence >= thresholds.divergence:
                    unit = Unit(pattern, feature, side, allowed)
                    yield Government(unit, local.total(), divergence)


def _shares(counts: Counter[str]) -> Mapping[str, float]:
    total = counts.total()
    return {value: count / total for value, count in counts.items()}
