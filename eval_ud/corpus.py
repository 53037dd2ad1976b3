"""Two versions, read and paired, and what is worth saying about them before any model runs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

from eval_ud.errors import EvalUDError
from eval_ud.models.builtin import Lemmas
from eval_ud.options import SHUFFLED, Options
from eval_ud.prompting.shuffling import shuffle
from eval_ud.prompting.templates import Template
from eval_ud.treebank import Finding, Layers, Pair, Pairing, Treebank, Version, Word, pair, read

FEW_PAIRS = 0.5  # Of the smaller version's sentences.
FULL_COVERAGE = 0.99
_NO_ORDER = "No sentence has two distinct words, so there is no order to restore."
_MASKED = (
    "The words of this treebank are masked (every FORM is _), so there is no text to regenerate. "
    "Merge the text in first, as the treebank's README describes."
)


@dataclass(frozen=True)
class Corpus:
    old: Treebank
    new: Treebank
    pairing: Pairing
    layers: Layers
    language: str | None
    seed: int
    ordering: bool  # Whether the task is to order shuffled words, as it is for CCG without lemmas.

    @classmethod
    def read(cls, old: Version, new: Version | None, options: Options) -> "Corpus":
        """Read and pair two versions. Without a new one, each sentence is paired with itself."""
        layers = Layers.parse(options.layers, options.ignore)
        before = load(old, options)
        if new is None:
            after = before
            pairing = Pairing(tuple(Pair(each, each) for each in before.sentences), (), ())
        else:
            after = load(new, options)
            pairing = pair(before, after)
        if not pairing.pairs:
            raise EvalUDError(
                f"{before.name} and {after.name} have no sentence in common, so there is nothing "
                "to compare. Are they two versions of one treebank?"
            )
        language = options.language or after.language or before.language
        covered = before.coverage, after.coverage
        ordering = options.prompt == SHUFFLED or (
            all(each.get("ccg") for each in covered) and not all(e.get("lemma") for e in covered)
        )
        if ordering:
            layers = replace(layers, names=tuple(name for name in layers.names if name != "lemma"))
        return cls(before, after, pairing, layers, language, options.seed, ordering)

    @cached_property
    def pairs(self) -> list[Pair]:
        """The pairs whose words are there to regenerate."""
        pairs = [pair for pair in self.pairing.pairs if not (pair.old.masked or pair.new.masked)]
        return self._shufflable(pairs) if self.ordering else pairs

    def template(self, name: str | PathLike[str] | None, default: str) -> Template:
        """The named template or the default one, provided that it suits the annotation."""
        template = Template(name or (SHUFFLED if self.ordering else default))
        if self.ordering and template.task != "order":
            raise EvalUDError(
                f"The prompt {template.name} needs lemmas, which a version lacks. Use --prompt "
                f"{SHUFFLED}, or a template that starts with {{# task: order #}}."
            )
        return template

    def askable(self, *templates: Template) -> list[Pair]:
        """The pairs that all these templates can ask about."""
        orders = any(template.task == "order" for template in templates)
        return self._shufflable(self.pairs) if orders else self.pairs

    def with_text(self) -> "Corpus":
        """This corpus, provided that it has something to regenerate."""
        if not self.pairs:
            raise EvalUDError(self.why_no_text)
        return self

    @property
    def why_no_text(self) -> str:
        return _NO_ORDER if self.ordering else _MASKED

    @cached_property
    def lemmas(self) -> list[Lemmas]:
        """Each version's spelling conventions."""
        return [Lemmas([pair[side] for pair in self.pairs]) for side in (0, 1)]

    def annotates(self, layer: str) -> bool:
        """Whether either version has anything in a layer."""
        shown = (Layers((layer,)).show(sentence) for pair in self.pairs for sentence in pair)
        return any(
            word != Word(word.id, word.form, line=word.line) for s in shown for word in s.words
        )

    def versions_summary(self) -> dict[str, Any]:
        return {side: summarize(treebank) for side, treebank in self._sides()}

    @cached_property
    def pairing_summary(self) -> dict[str, Any]:
        pairs = self.pairing.pairs
        changes = {pair: change for pair in pairs if (change := pair.change())}
        return {
            "paired": len(pairs),
            "only_old": len(self.pairing.only_old),
            "only_new": len(self.pairing.only_new),
            "changed": len(changes),
            "changed_words": sum(pair.changed_words() for pair in changes),
            "edited": sum(pair.old.text != pair.new.text for pair in pairs),
            "moved": sum(pair.moved for pair in pairs),
            "skipped": len(self.old.skipped) + len(self.new.skipped),
            "changes": dict(sorted(Counter(changes.values()).items())),
            "by": dict(Counter(pair.how for pair in pairs).most_common()),
        }

    def notes(self) -> Iterator[str]:
        paired = len(self.pairing.pairs)
        share = paired / min(len(self.old.sentences), len(self.new.sentences))
        if share < FEW_PAIRS:
            yield f"Only {share:.0%} of the sentences pair, and the verdict rests on those alone."
        if self.ordering:
            yield "The task is to order shuffled words. Lemmas are not shown, and case is ignored."
        if left_out := paired - len(self.pairs):
            lack = "fewer than two distinct words" if self.ordering else "masked words"
            yield f"{left_out:,} pairs have {lack} and were not regenerated."
        if set(self.pairing_summary["changes"]) == {"syntax"} and "deps" not in self.layers.names:
            yield "Only the trees changed. Equal prompts tie: only `fit` and the checks can see it."
        if set(self.pairing_summary["changes"]) == {"derivation"}:
            yield "Only the derivations changed. Equal prompts tie: only the checks can see it."
        if self.layers.ignore:
            present = {*self.old.feature_names(), *self.new.feature_names()}
            if unknown := [name for name in self.layers.ignore if name not in present]:
                yield f"--ignore names features that neither version has: {', '.join(unknown)}."
        if self.old is self.new:
            yield from reading_notes("The treebank", self.old)
            return
        for side, treebank in self._sides():
            yield from reading_notes(f"The {side} version", treebank)

    def _shufflable(self, pairs: Sequence[Pair]) -> list[Pair]:
        return [pair for pair in pairs if all(shuffle(sentence, self.seed) for sentence in pair)]

    def _sides(self) -> tuple[tuple[str, Treebank], ...]:
        return ("old", self.old), ("new", self.new)


def load(version: Version, options: Options) -> Treebank:
    return read(version, skip_errors=options.skip_errors, first_parse=options.first_parse)


def reading_notes(subject: str, treebank: Treebank) -> Iterator[str]:
    """The layers that a version lacks, and the faults that were met in reading it."""
    gaps = {name: share for name, share in treebank.coverage.items() if share < FULL_COVERAGE}
    # Many words have no features by nature.
    if words := [
        f"{name} on {part:.0%}" for name, part in gaps.items() if name != "feats" or not part
    ]:
        yield f"{subject} has {', '.join(words)} of its words."
    for first, *others in _by_kind(treebank.skipped + treebank.findings).values():
        yield (
            f"{subject} has {1 + len(others):,} × {first.kind}, "
            f"first at {first.file}:{first.line}: {first.message}"
        )


def summarize(treebank: Treebank) -> dict[str, Any]:
    return {
        "name": treebank.name,
        "files": list(map(str, treebank.files)),
        "sentences": len(treebank.sentences),
        "words": sum(len(sentence.words) for sentence in treebank.sentences),
        "coverage": treebank.coverage,
        "findings": {
            kind: {"count": len(findings), "first": [asdict(each) for each in findings[:20]]}
            for kind, findings in _by_kind(treebank.skipped + treebank.findings).items()
        },
    }


def _by_kind(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    kinds: dict[str, list[Finding]] = {}
    for finding in findings:
        kinds.setdefault(finding.kind, []).append(finding)
    return kinds
