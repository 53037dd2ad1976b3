"""Tells which of two versions of a treebank is better annotated, how surely, and where."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from eval_ud.ablation import Ablation as Ablation
    from eval_ud.ablation import ablate as ablate
    from eval_ud.checking import check as check
    from eval_ud.comparison import compare as compare
    from eval_ud.errors import EvalUDError as EvalUDError
    from eval_ud.options import Options as Options
    from eval_ud.previewing import prompts as prompts
    from eval_ud.rescoring import score as score
    from eval_ud.result import Result as Result
    from eval_ud.run_folder import load as load
    from eval_ud.timeline import History as History
    from eval_ud.timeline import history as history
    from eval_ud.treebank import read as read

__version__ = "0.2.0"

# The bundled versions: `old` and `new`, and the same under `ccg`.
SAMPLE = Path(__file__).parent / "sample"

# Each name is imported on first use, which keeps the command line quick to start.
_MODULES = {
    "Ablation": "ablation",
    "EvalUDError": "errors",
    "History": "timeline",
    "Options": "options",
    "Result": "result",
    "ablate": "ablation",
    "check": "checking",
    "compare": "comparison",
    "history": "timeline",
    "load": "run_folder",
    "prompts": "previewing",
    "read": "treebank",
    "score": "rescoring",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'eval_ud' has no attribute {name!r}")
    return getattr(import_module(f"eval_ud.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return ["SAMPLE", "__version__", *_MODULES]
