"""The built-in model: analogy with the other sentences of the same version."""

from eval_ud.models.builtin.lemmas import Lemmas
from eval_ud.models.builtin.regeneration import Builtin, Regeneration, word_groups
from eval_ud.models.builtin.syntax import Syntax

__all__ = ["Builtin", "Lemmas", "Regeneration", "Syntax", "word_groups"]
