"""Compares each version of a treebank with the one before it."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eval_ud.comparison import compare
from eval_ud.corpus import load
from eval_ud.errors import EvalUDError
from eval_ud.options import Options
from eval_ud.report import history as shown
from eval_ud.result import FORMAT
from eval_ud.run_folder import check_free, publish, readable_json
from eval_ud.treebank import Treebank, Version

if TYPE_CHECKING:
    from pandas import DataFrame

PAGE, SUMMARY = "history.html", "history.json"
_KEPT = ("verdict", "validity", "reason", "notes", "gate", "pairing", "metrics", "control")


@dataclass(frozen=True, slots=True, repr=False)
class History:
    """Consecutive comparisons. `history["key"]` gives any key of `history.json`."""

    summary: dict[str, Any]

    def __getitem__(self, key: str) -> Any:
        return self.summary[key]

    def __repr__(self) -> str:
        return f"<History {', '.join(str(step['verdict']) for step in self['steps'])}>"

    def _repr_html_(self) -> str:
        return shown.for_notebook(self.summary)

    def to_dict(self) -> dict[str, Any]:
        return self.summary

    @property
    def table(self) -> "DataFrame":
        """A row for each step, with the change in each measure."""
        from pandas import DataFrame

        return DataFrame(
            {key: step[key] for key in ("old", "new", "verdict", "validity")}
            | {key: step["pairing"][key] for key in ("paired", "changed")}
            | {name: each["delta"] for name, each in step["metrics"].items()}
            for step in self["steps"]
        )


def history(*versions: Version, out: str | PathLike[str] | None = None, **options: Any) -> History:
    """Compare consecutive versions, given the oldest first, one by one or as one list.

    `options` are those of `compare`. With `out`, that folder gets the table and plot, and a folder
    for the run of each step.
    """
    if len(versions) == 1 and isinstance(versions[0], list | tuple):
        versions = tuple(versions[0])
    if len(versions) < 2:
        raise EvalUDError("A history needs two versions or more, the oldest first.")
    settings = Options(**options)
    # All are read first, so that a fault in the last is met before any model is asked.
    treebanks: list[Treebank] = [load(version, settings) for version in versions]
    names = [treebank.name for treebank in treebanks]
    # The runs of the steps guard their own settings.
    signature = "|".join(treebank.digest[:12] for treebank in treebanks)
    if out is not None:
        check_free(Path(out), signature, (PAGE, SUMMARY))
    steps = []
    for number in range(1, len(names)):
        old, run = treebanks.pop(0), None if out is None else f"{number}-{number + 1}"
        folder = Path(out, run) if out is not None and run else None
        steps.append(_step(compare(old, treebanks[0], out=folder, **options).summary, run))
    summary = {"format": FORMAT, "versions": names, "steps": steps, "signature": signature}
    if out is not None:
        files = {PAGE: shown.history_page(summary), SUMMARY: readable_json(summary) + "\n"}
        publish(Path(out), signature, files)
    return History(summary)


def _step(result: dict[str, Any], run: str | None) -> dict[str, Any]:
    checks = {
        name: {key: check[key] for key in ("status", "old", "new", "favours")}
        for name, check in result["checks"].items()
    }
    names = {side: version["name"] for side, version in result["versions"].items()}
    kept = {key: result[key] for key in _KEPT}
    return names | kept | {"checks": checks, "signature": result["signature"], "run": run}
