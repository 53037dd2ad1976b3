"""The official UD validator, from the `udtools` package.

It is given one sentence at a time, as the reader saw it. So the way in which a file was saved
changes nothing, and a sentence that crashes the validator costs no other its result.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

from eval_ud.checks.protocol import Examination, Judgement, NotApplicableError, Versions
from eval_ud.errors import needs_extra
from eval_ud.files import read_normalized
from eval_ud.options import Options
from eval_ud.plurals import counted
from eval_ud.prompting.wording import language_name
from eval_ud.scoring.statistics import sign_test
from eval_ud.treebank import Finding, Pair, Sentence, Treebank, Word
from eval_ud.treebank.conllu_file import ConlluFile

# Levels 4 and 5 hold a treebank to its language's lists, and fail nearly every word without them.
UNIVERSAL_LEVEL, FULL_LEVEL = 3, 5


@dataclass(frozen=True, slots=True)
class _Report:
    """The errors in one version."""

    language: str | None  # None if the validator has no rules for it.
    # By the sentence's place in the treebank. Errors outside any sentence are under None.
    errors: dict[int | None, list[Finding]]


def examine(treebank: Treebank, options: Options) -> Examination:
    """The errors that the validator finds, in file order. Its warnings are left out."""
    if treebank.is_ccg:
        raise NotApplicableError("The UD validator does not read CCG derivations.")
    if not any(word.head is not None for each in treebank.sentences for word in each.words):
        raise NotApplicableError(f"{treebank.name} has no dependency trees.")
    language = options.language or treebank.language
    # `--language` also goes into prompts, so it may be the name that belongs to the files' code.
    if treebank.language and language == language_name(treebank.language):
        language = treebank.language
    return _summarize(_validate(treebank, language), len(treebank.sentences))


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    """A sign test on the pairs that fail in just one version, both judged by the same rules."""
    treebanks, pairing = (versions.old, versions.new), versions.pairing
    language = new.private.language or old.private.language
    examinations = []
    errors: dict[Sentence, list[Finding]] = {}
    # A sentence that was skipped in one version is in no pair, and neither added nor removed.
    placed = {each for pair in pairing.pairs for each in pair}
    placed.update(pairing.only_old, pairing.only_new)
    for treebank, report in zip(treebanks, (old.private, new.private), strict=True):
        if report.language != language:
            report = _validate(treebank, language)
        sentences = treebank.sentences
        kept = {n: each for n, each in report.errors.items() if n is None or sentences[n] in placed}
        errors |= {sentences[n]: each for n, each in kept.items() if n is not None}
        size = sum(sentence in placed for sentence in sentences)
        examinations.append(_summarize(replace(report, errors=kept), size))

    # Features are required only of a treebank that has some, so having none silences errors.
    featured = [bool(treebank.feature_names()) for treebank in treebanks]
    won, evaded = [0, 0], 0
    for pair in pairing.pairs:
        if (pair.old in errors) != (pair.new in errors):
            valid = int(pair.old in errors)
            change = Pair(pair[1 - valid], pair[valid])
            if featured[valid] < featured[1 - valid] or _evades(change, errors[change.old]):
                evaded += 1
            else:
                won[valid] += 1
    p, favours = sign_test(*won)
    details = {
        "version": new.details["version"],
        "valid_only_in_old": won[0],
        "valid_only_in_new": won[1],
        "valid_by_saying_less": evaded,
        "p": p,
    }
    note = (
        f"The validator's vote leaves out {evaded:,} of the sentences that pass in one version "
        "only: they pass with `dep`, `X`, `_` or fewer features where the other has an error."
    )
    return Judgement(examinations[0], examinations[1], favours, details, [note] * bool(evaded))


def _evades(change: Pair, errors: Sequence[Finding]) -> bool:
    """Whether the new sentence may have lost one of the old one's errors just by saying less."""
    faulty = {error.word for error in errors}
    heads = {word.head for word in change.old.words if word.id in faulty}
    for old, new in change.aligned_words():
        # An error about a word may be caused by its head, a dependent or a sibling.
        near = None in faulty or not {old.id, old.head}.isdisjoint(faulty | heads)
        if (near and _is_blanked(old, new)) or (old.id in faulty and {*new.feats} < {*old.feats}):
            return True
    return False


def _is_blanked(old: Word, new: Word) -> bool:
    return (
        (new.universal_deprel in ("dep", None) and new.universal_deprel != old.universal_deprel)
        or (new.upos in ("X", None) and new.upos != old.upos)
        or (new.lemma is None and old.lemma is not None)
        or (not new.feats and bool(old.feats) and new.upos == old.upos)
    )


def _validate(treebank: Treebank, language: str | None) -> _Report:
    with needs_extra("validator", "The ud-validator check"):
        from udtools import Validator
        from udtools.state import State

    validator, state = Validator(lang=language, level=FULL_LEVEL, output=None), State()
    if language in (None, "ud") or not validator.data.is_known_language(language):
        language, validator.lang, validator.level = None, "ud", UNIVERSAL_LEVEL
    places = {(each.file, each.line): place for place, each in enumerate(treebank.sentences)}
    blocks: list[tuple[str, range]] = []
    found: list[tuple[int, int, Any, str, str]] = []  # Block, line, word, kind and message.
    for file, start, lines in _readable_blocks(treebank):
        # Some errors are confirmed many sentences later. The file name says whose they are.
        state.current_file_name, state.current_line = str(len(blocks)), start + len(lines)
        try:
            validator.validate_sentence([*lines, ""], state)
        except Exception as error:
            message = f"The validator crashed on this sentence: {error!r}"
            found.append((len(blocks), start, None, "validator-crash", message))
        blocks.append((file, range(start, start + len(lines))))
    found += [
        (int(each.filename), each.lineno, each.nodeid, each.testid, each.message)
        for each in state.error_tracker
        if each.is_error()
    ]
    errors: defaultdict[int | None, list[Finding]] = defaultdict(list)
    for block, line, node, kind, message in sorted(found, key=lambda error: error[:2]):
        file, numbers = blocks[block]
        line = line if line in numbers else numbers.start
        if (place := places.get((file, numbers.start))) is None:
            errors[None].append(Finding(kind, file, line, None, None, message))
        else:
            sentence = treebank.sentences[place]
            word = _word_at(sentence, line, node)
            finding = Finding.at(sentence, word, kind, message)
            errors[place].append(finding if word else replace(finding, line=line))
    state.error_tracker.clear()
    for each in validator.validate_end(state).error_tracker:
        errors[None].append(Finding(each.testid, blocks[0][0], 1, None, None, each.message))
    return _Report(language, dict(errors))


def _readable_blocks(treebank: Treebank) -> Iterator[tuple[str, int, list[str]]]:
    """The file, first line number and lines of every block that was not skipped."""
    for file, path in treebank.files.items():
        skipped = {finding.line for finding in treebank.skipped if finding.file == file}
        for start, lines in ConlluFile(file, read_normalized(path)).standard_blocks():
            if skipped.isdisjoint(range(start, start + len(lines))):
                yield file, start, lines


def _word_at(sentence: Sentence, line: int, node: object) -> Word | None:
    """The word that the validator names, or else the one on its line."""
    if node is None:
        return next((word for word in sentence.words if word.line == line), None)
    return next((word for word in sentence.words if str(word.id) == str(node)), None)


def _summarize(report: _Report, sentences: int) -> Examination:
    findings = [finding for each in report.errors.values() for finding in each]
    failing = len(report.errors.keys() - {None})
    errors = counted(len(findings), "error")
    kinds = Counter(finding.kind for finding in findings).most_common()
    details = {
        "version": version("udtools"),
        "language": report.language,
        "level": FULL_LEVEL if report.language else UNIVERSAL_LEVEL,
        "failing_sentences": failing,
        "kinds": [{"kind": kind, "errors": count} for kind, count in kinds],
    }
    note = (
        f"The validator stopped at level {UNIVERSAL_LEVEL}, the universal guidelines, since it "
        "does not know the language. Give a UD language code with --language."
    )
    summary = f"{errors} in {failing:,} of {sentences:,} sentences"
    notes = [] if report.language else [note]
    return Examination(len(findings), summary, findings, details, notes, report)
