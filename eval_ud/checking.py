"""Runs the checks on a single treebank."""

from typing import Any

from eval_ud.checks.running import Checks
from eval_ud.corpus import load, reading_notes, summarize
from eval_ud.memory import rare_collections
from eval_ud.options import Options
from eval_ud.parallel import run_all
from eval_ud.result import FORMAT
from eval_ud.treebank import Version


@rare_collections()
def check(treebank: Version, **options: Any) -> dict[str, Any]:
    """What `eval-ud check --json` prints. `options` are as in `eval_ud.Options`."""
    settings = Options(**options)
    version = load(treebank, settings)
    checks = Checks([version], settings)
    return {
        "format": FORMAT,
        "treebank": summarize(version),
        "notes": list(reading_notes("The treebank", version)),
        "checks": checks.of_one(run_all("Checking", checks.tasks())),
    }
