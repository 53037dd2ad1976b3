"""From measures to votes, and from votes to a verdict with its reason."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from eval_ud.scoring.statistics import Difference, Favours

Outcome = Literal["new", "old", "mixed", "tie", "inconclusive"]
Metrics = Mapping[str, Difference]

SIDES = ("old", "new")
# A version is not lemmatized above this share of words without a lemma of their own, provided
# that the other version is below the second share, which shows that the language inflects.
UNLEMMATIZED, LEMMATIZED = 0.99, 0.95


@dataclass(frozen=True, slots=True)
class Vote:
    voter: str
    measure: str
    favours: Favours
    because: str  # A clause that says why, if a side is favoured.


@dataclass(slots=True)
class Ballot:
    """The votes of a comparison, and notes on how they were cast."""

    votes: list[Vote] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def outcome(self) -> Outcome:
        return pool(vote.favours for vote in self.votes)

    def reason(self) -> str:
        """The votes for a side in one sentence; empty if there are none."""
        clauses = dict.fromkeys(vote.because for vote in self.votes if vote.favours in SIDES)
        sentence = "; ".join(clauses)
        return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def pool(favours: Iterable[str]) -> Outcome:
    """The outcome of several votes."""
    cast = set(favours)
    if cast >= set(SIDES):
        return "mixed"
    if "new" in cast:
        return "new"
    if "old" in cast:
        return "old"
    return "tie" if cast <= {"tie"} else "inconclusive"


def decide(
    builtin: Metrics, bare: tuple[float, float] | None, model: tuple[str, Metrics] | None = None
) -> Ballot:
    """Cast the votes of the built-in model, of a named language model and of `fit`.

    `bare` is each version's share of words whose lemma is missing or equals the form, or None
    where lemmas are not shown.
    """
    ballot = Ballot()
    voters = [("the built-in model", builtin)]
    if model and model[1]:
        name, metrics = model
        token, copy = metrics["token"], metrics["copy"]
        if token.old > copy.old or token.new > copy.new:
            voters.append(model)
        else:
            ballot.notes.append(
                f"{name} has no vote: on neither version does it beat copying the lemmas "
                f"(token {token.old:.1f} and {token.new:.1f}, copy {copy.old:.1f} and "
                f"{copy.new:.1f}). A larger model may do so. Small local ones do best "
                "with --prompt choice."
            )
    for voter, metrics in voters:
        if bare and max(bare) > UNLEMMATIZED and min(bare) < LEMMATIZED:
            ballot.votes.append(_against_unlemmatized(voter, bare))
        else:
            _vote(ballot, voter, metrics, builtin)
    if fit := builtin.get("fit"):
        because = f"morphology and syntax agree better in the {fit.favours} version"
        ballot.votes.append(Vote("fit", "fit", fit.favours, because))
    return ballot


def token_vote(voter: str, token: Difference) -> Vote:
    because = (
        f"{voter} gets {abs(token.delta):.1f} more of every 100 tokens right "
        f"from the {token.favours} version"
    )
    return Vote(voter, "token", token.favours, because)


def _against_unlemmatized(voter: str, bare: tuple[float, float]) -> Vote:
    because = (
        f"the {SIDES[bare.index(max(bare))]} version is not lemmatized "
        f"(the lemma is missing or equals the form on {max(bare):.1%} of words)"
    )
    return Vote(voter, "lemmas", "new" if bare[0] > bare[1] else "old", because)


def _vote(ballot: Ballot, voter: str, metrics: Metrics, builtin: Metrics) -> None:
    token, copy, bits = metrics["token"], metrics.get("copy"), builtin.get("bits")
    decisive = token.favours in SIDES
    if decisive and copy and bits and copy.delta / token.delta >= 1:
        ballot.notes.append(
            f"For {voter}, `token` moved by {token.delta:+.1f} but `copy` by {copy.delta:+.1f}: "
            "the lemmas merely moved closer to or further from the forms, so `bits` votes instead."
        )
    else:
        ballot.votes.append(token_vote(voter, token))
        if decisive or metrics is not builtin:
            return
    if bits:
        because = (
            f"the {bits.favours} version explains the text "
            f"in {abs(bits.delta):.2f} fewer bits per token"
        )
        ballot.votes.append(Vote(voter, "bits", bits.favours, because))
