"""Witten-Bell interpolation over ever finer contexts, each group left out of its own estimate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from eval_ud.keys import Floats, Ints, chunks, join
from eval_ud.models.builtin.counts import Counts, Level, once


@dataclass(frozen=True, slots=True)
class Backoff:
    """A model of outcomes in nested contexts, from general to specific."""

    levels: list[Counts]

    @classmethod
    def of(cls, contexts: Sequence[Ints], outcomes: Ints, groups: Ints) -> "Backoff":
        return cls([Counts(each, outcomes, groups) for each in contexts])

    @classmethod
    def of_words(cls, contexts: Sequence[Ints], outcomes: Ints, groups: Ints) -> "Backoff":
        """A model whose finest context names a word.

        The others count each word's outcome once, however often it occurs, so that frequent
        irregular words set no rule.
        """
        rows, owners = once(join(contexts[-1], outcomes), groups)
        general = [Counts(each[rows], outcomes[rows], owners) for each in contexts[:-1]]
        return cls([*general, Counts(contexts[-1], outcomes, groups)])

    def given(self, contexts: Sequence[Ints], groups: Ints, at: slice = slice(None)) -> "Estimate":
        """What the other groups say about some rows of these contexts, or of the first few."""
        pairs = zip(self.levels, contexts, strict=False)
        return Estimate([[counts.given(context[at], groups[at]) for counts, context in pairs]])

    def bits(
        self, contexts: Sequence[Ints], outcomes: Ints, groups: Ints, prior: Floats | float
    ) -> Floats:
        """What it costs to encode the outcome of each row."""
        priors = np.broadcast_to(prior, len(groups))
        parts = (
            self.given(contexts, groups, at).bits(outcomes[at], priors[at])
            for at in chunks(len(groups))
        )
        return np.concatenate(list(parts))


@dataclass(frozen=True, slots=True)
class Estimate:
    """A distribution of outcomes for each row."""

    chains: list[list[Level]]  # Each level's contexts lie within those of the one before it.

    def doubted(self, factors: Sequence[int]) -> "Estimate":
        """The estimate of one chain, with each level leaving so many times more to the coarser."""
        [chain] = self.chains
        pairs = zip(chain, factors, strict=False)
        return Estimate([[level._replace(kinds=level.kinds * factor) for level, factor in pairs]])

    def then(self, other: "Estimate") -> "Estimate":
        """The other estimate, backing off to this one."""
        return Estimate(self.chains + other.chains)

    def commonest(self, limit: int) -> Ints:
        """As candidates, each level's commonest outcomes."""
        return np.concatenate([level.commonest(limit) for each in self.chains for level in each])

    def log_probability(self, rows: Ints, outcomes: Ints, prior: Floats | float) -> Floats:
        """log2 of each outcome's probability in its row, given log2 of its prior."""
        learnt, escape = np.zeros(len(rows)), np.ones(len(self.chains[0][0].totals))
        for chain in reversed(self.chains):
            weights = []  # For each row, what one observation at each level is worth.
            for level in reversed(chain):
                weights.append(escape / (level.totals + level.kinds))
                escape = weights[-1] * level.kinds
            # What one level has not seen, the finer ones have not either.
            live = np.flatnonzero(chain[0].totals[rows])
            for level, weight in zip(chain, reversed(weights), strict=True):
                at = rows[live]
                counts = level.frequency(at, outcomes[live])
                learnt[live] += counts * weight[at]
                live = live[counts > 0]
        with np.errstate(divide="ignore"):
            result: Floats = np.logaddexp2(np.log2(learnt), np.log2(escape)[rows] + prior)
        return result

    def bits(self, outcomes: Ints, prior: Floats | float) -> Floats:
        """What it costs to encode one outcome for each row."""
        return -self.log_probability(np.arange(len(outcomes)), outcomes, prior)
