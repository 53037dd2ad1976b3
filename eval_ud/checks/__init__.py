"""Symbolic checks of validity. Each is a module that follows `protocol.Check`."""

from collections.abc import Iterable
from typing import NamedTuple

from eval_ud.errors import EvalUDError
from eval_ud.treebank.layers import split_list


class Entry(NamedTuple):
    module: str  # In this package. It is imported only if it runs.
    scheme: str  # What it looks at: "ud" for tags and dependencies, "ccg" for categories.
    gates: bool = False  # Whether one new finding fails `--fail-on-regression`.


# The slowest come first, so that they start first.
CHECKS = {
    "ud-validator": Entry("ud_validator", "ud", gates=True),
    "consistency": Entry("consistency", "ud"),
    "wellformedness": Entry("wellformedness", "ud"),
    "derivation": Entry("derivation", "ccg", gates=True),
    "proof-net": Entry("proof_net", "ccg"),
    "alignment": Entry("alignment", "ccg"),
    "type-check": Entry("type_check", "ccg"),
    "voice": Entry("voice", "ccg"),
    "lexicon": Entry("lexicon", "ccg"),
}


def select(checks: str | Iterable[str], schemes: Iterable[str] = ("ud", "ccg")) -> list[str]:
    """The ids that `--checks` names. `all` means those that look at the given schemes."""
    names = split_list(checks)
    if names == ["all"]:
        return [name for name, entry in CHECKS.items() if entry.scheme in schemes]
    if names == ["none"]:
        return []
    if unknown := [name for name in names if name not in CHECKS]:
        raise EvalUDError(
            f"Unknown check {unknown[0]!r}. Choose all, none, or among: {', '.join(CHECKS)}."
        )
    return [name for name in CHECKS if name in names]
