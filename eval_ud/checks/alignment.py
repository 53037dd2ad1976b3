"""How many of a reference treebank's constituents a version has (Tomita et al. 2025).

The score takes the reference to be right. Between dialects it also counts differences of
convention, so it compares versions against one reference and is no absolute grade.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from eval_ud.ccg import dts
from eval_ud.ccg.constituents import Constituent, Overlap, constituents, surface
from eval_ud.ccg.derivation import nodes
from eval_ud.ccg.formats.building import stem
from eval_ud.ccg.rules import step
from eval_ud.checks.protocol import Examination, Judgement, NotApplicableError, Versions
from eval_ud.checks.sentence_tables import Column, agreement, read_genres, read_labels
from eval_ud.checks.trees import Parsed, parsed, percentage
from eval_ud.errors import InputError
from eval_ud.files import read_text
from eval_ud.keys import number
from eval_ud.options import Options
from eval_ud.scoring.measures import Measure
from eval_ud.scoring.statistics import difference
from eval_ud.treebank import Finding, Sentence, Treebank, read

_MEAN = Measure(lambda totals: float(totals[0] / totals[1]))
_QUOTED = 3  # The missing constituents that a finding names.


class Scored(NamedTuple):
    """A sentence that the reference has too."""

    sentence: Sentence
    reference: Sentence
    overlap: Overlap
    passes: bool  # The type check where there is a term; otherwise the derivation check.
    missing: set[Constituent]


def examine(treebank: Treebank, options: Options) -> Examination:
    trees = parsed(treebank)
    if options.reference is None:
        raise NotApplicableError("There is no reference treebank. Name one with --reference.")
    reference = read(options.reference, skip_errors=options.skip_errors)
    if not reference.is_ccg:
        raise InputError(reference.name, None, "a reference must hold CCG derivations.")
    # Of a repeated text, the first tree stays.
    by_surface = {surface(each.tree): each for each in reversed(parsed(reference))}
    scored = {
        each.sentence: _score(each, theirs, options.noun_as_np)
        for each in trees
        if (theirs := by_surface.get(surface(each.tree)))
    }
    if not scored:
        raise NotApplicableError(f"{reference.name} has none of the treebank's sentences.")
    rows = list(scored.values())
    unpaired = [each.sentence for each in trees if each.sentence not in scored]
    terms = {each.derivation.term is not None for each in trees}
    tests = ("type check" if typed else "derivation validity" for typed in sorted(terms))
    details: dict[str, Any] = {
        "paired": len(rows),
        "unpaired": len(unpaired),
        "score": (score := fmean(each.overlap.score for each in rows)),
        "precision": fmean(each.overlap.precision for each in rows),
        "f1": fmean(each.overlap.f1 for each in rows),
        "passing_by": " or ".join(tests),
        "aligned_and_passing": sum(each.overlap.aligned and each.passes for each in rows),
        "overall": _figures(rows)["overall"],
    }
    notes = list(_projection_note(reference, len(rows), len(trees)))
    genres: dict[Sentence, str] = {}
    if options.genres:
        try:
            column = read_genres(options.genres, treebank.sentences)
        except InputError as error:
            if error.line:
                raise
            column = read_genres(options.genres, reference.sentences)  # It may use their ids.
        genres = column.values
        notes += _unknown_ids("--genres", column)
    details["genres"] = _genre_table(rows, genres)
    if options.labels:
        labels = read_labels(options.labels, treebank.sentences)
        judged = (each for each in rows if each.sentence in labels.values)
        outcomes = ((each.overlap.aligned, labels.values[each.sentence]) for each in judged)
        details["labels"] = [agreed := agreement(outcomes)]
        figures = (f"{name} {round(each, 3)}" for name, each in agreed.items() if each is not None)
        notes.append(f"Against --labels: {', '.join(figures)}.")
        notes += _unknown_ids("--labels", labels)
    summary = f"{score:.2f} on the {len(rows):,} of {len(trees):,} sentences that the reference has"
    scores = [scored[each].overlap.score if each in scored else None for each in treebank.sentences]
    return Examination(score, summary, list(_findings(rows, unpaired)), details, notes, scores)


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    """A paired test on the sentences that both versions and the reference have."""
    before = dict(zip(versions.old.sentences, old.private, strict=True))
    after = dict(zip(versions.new.sentences, new.private, strict=True))
    pairs = [p for p in versions.pairing.pairs if None not in (before[p.old], after[p.new])]
    if not pairs:
        raise NotApplicableError("No sentence is in both versions and in the reference.")
    olds = np.array([(before[pair.old], 1) for pair in pairs])
    news = np.array([(after[pair.new], 1) for pair in pairs])
    clusters, _ = number(pair.text for pair in pairs)
    found = difference(_MEAN, olds, news, clusters)
    details = asdict(found) | {
        "ci": list(found.ci),
        "higher_in_new": int((news > olds).sum()),
        "higher_in_old": int((news < olds).sum()),
    }

    def on_pairs(examined: Examination, score: float) -> Examination:
        """Neither version gains by dropping its hard sentences."""
        if examined.details["paired"] == len(pairs):
            return examined
        summary = f"{score:.2f} on the {len(pairs):,} sentences in both versions and the reference"
        return replace(examined, value=score, summary=summary)

    return Judgement(on_pairs(old, found.old), on_pairs(new, found.new), found.favours, details)


def _score(ours: Parsed, theirs: Parsed, noun_as_np: bool) -> Scored:
    own, wanted = (constituents(each.derivation, noun_as_np) for each in (ours, theirs))
    if (term := ours.derivation.term) is not None:
        passes = dts.check(term, ours.derivation.signature or "").status == "passed"
    else:
        passes = not any(step(node).error for node in nodes(ours.tree))
    overlap = Overlap(len(own & wanted), len(own), len(wanted))
    return Scored(ours.sentence, theirs.sentence, overlap, passes, wanted - own)


def _figures(rows: Sequence[Scored]) -> dict[str, Any]:
    good = sum(each.overlap.aligned and each.passes for each in rows)
    return {
        "n": len(rows),
        "score": fmean(each.overlap.score for each in rows),
        "pass_rate": percentage(sum(each.passes for each in rows), len(rows)),
        "overall": percentage(good, len(rows)),
    }


def _genre_table(rows: Sequence[Scored], genres: dict[Sentence, str]) -> list[dict[str, Any]]:
    groups = defaultdict(list)
    for each in rows:
        genre = genres.get(each.sentence) or genres.get(each.reference)
        groups[genre or stem(each.reference.file)].append(each)
    listed = [*((genre, groups[genre]) for genre in sorted(groups)), ("total", list(rows))]
    return [{"genre": genre, **_figures(group)} for genre, group in listed]


def _findings(rows: Sequence[Scored], unpaired: Sequence[Sentence]) -> Iterator[Finding]:
    low = (each for each in rows if not each.overlap.aligned)
    for each in sorted(low, key=lambda each: each.overlap.score):
        smallest = sorted((len(text), text, str(category)) for text, category in each.missing)
        missing = ", ".join(f"“{text}” as {category}" for _, text, category in smallest[:_QUOTED])
        message = (
            f"Has {each.overlap.shared} of the {each.overlap.reference} constituents of "
            f"{each.reference.name} in the reference. Among the missing: {missing}."
        )
        yield Finding.at(each.sentence, None, "low-alignment", message)
    for sentence in unpaired:
        yield Finding.at(sentence, None, "not-in-reference", "The reference lacks this sentence.")


def _projection_note(reference: Treebank, paired: int, total: int) -> Iterator[str]:
    if any(read_text(path).startswith("% projected") for path in reference.files.values()):
        yield (
            f"The reference was projected from another language, not annotated. It covers "
            f"{paired:,} of {total:,} sentences, and its own errors count against a version."
        )


def _unknown_ids(option: str, column: Column[Any]) -> Iterator[str]:
    if column.unknown:
        yield (
            f"Rows of {option} that name no sentence were left out: {len(column.unknown):,}, "
            f"the first being {column.unknown[0][:40]!r}."
        )
