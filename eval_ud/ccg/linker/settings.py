"""What can be switched in a linker. This module imports nothing heavy."""

from dataclasses import dataclass

from eval_ud.errors import EvalUDError

# The files of a weights folder.
DESCRIPTION, WEIGHTS = "linker.json", "weights.safetensors"

STRUCTURAL = ("l1", "l2", "l3")  # Crossing links, cycles, hypotheses out of scope.
LOSSES = ("nll", *STRUCTURAL)


@dataclass(frozen=True, slots=True, kw_only=True)
class Enhancements:
    """All of them off is the base model. They are stored with the weights."""

    word_filter: bool = True  # No link inside one word.
    planar_filter: bool = True  # Only links that occur in a planar linkage.
    edges: bool = True  # Queries and keys see the frame's edges.
    planarity_penalty: bool = True  # A link's score falls by the weight of those that cross it.


BASE = Enhancements(word_filter=False, planar_filter=False, edges=False, planarity_penalty=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Training:
    """Without `nll` among the losses, training never looks at a gold link."""

    enhancements: Enhancements = Enhancements()
    losses: tuple[str, ...] = ("nll",)
    epochs: int = 20
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.losses or set(self.losses) - set(LOSSES):
            given = ",".join(self.losses)
            raise EvalUDError(f"--losses takes some of {','.join(LOSSES)}, not {given!r}.")
        if self.epochs < 0:
            raise EvalUDError(f"--epochs must be 0 or more, not {self.epochs}.")
