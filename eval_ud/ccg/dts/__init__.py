"""Type checking of the Dependent Type Semantics terms that lightblue prints."""

from eval_ud.ccg.dts.checker import TypeCheck, check

__all__ = ["TypeCheck", "check"]
