"""What a comparison returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1

_SIDE_COLUMNS = ("id", "file", "line", "text", "answer", "outcome")
SENTENCE_COLUMNS = (
    "sent_id",
    "change",
    "paired_by",
    *(f"{side}_{name}" for side in ("old", "new") for name in _SIDE_COLUMNS),
)


@dataclass(frozen=True, slots=True, repr=False)
class Result:
    """A comparison. `result["key"]` gives any key of `result.json`."""

    summary: dict[str, Any]  # The content of `result.json`.
    rows: list[dict[str, Any]]  # One for each sentence.

    def __getitem__(self, key: str) -> Any:
        return self.summary[key]

    def __repr__(self) -> str:
        return f"<Result {self.verdict}: {self['reason']}>"

    def to_dict(self) -> dict[str, Any]:
        return self.summary

    @property
    def verdict(self) -> str | None:
        """`new`, `old`, `mixed`, `tie` or `inconclusive`; None if no model ran."""
        verdict: str | None = self["verdict"]
        return verdict

    @property
    def validity(self) -> str | None:
        """The same for the checks; None if none ran."""
        validity: str | None = self["validity"]
        return validity

    @property
    def notes(self) -> list[str]:
        return list(self["notes"])

    @property
    def metrics(self) -> "DataFrame":
        """A row for each measure of the chosen model."""
        return _by_measure(self["metrics"])

    @property
    def control(self) -> "DataFrame | None":
        """The same for the built-in model, beside a language model."""
        return _by_measure(self["control"]) if self["control"] else None

    @property
    def sentences(self) -> "DataFrame":
        """A row for each sentence, as in `sentences.csv`."""
        from pandas import DataFrame

        return DataFrame(self.sentence_table(), columns=SENTENCE_COLUMNS)

    def sentence_table(self) -> list[list[Any]]:
        return [
            [row.get(name) for name in SENTENCE_COLUMNS[:3]]
            + [row.get(side, {}).get(name) for side in ("old", "new") for name in _SIDE_COLUMNS]
            for row in self.rows
        ]


def _by_measure(metrics: dict[str, Any]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame.from_dict(metrics, orient="index").rename_axis("measure")
