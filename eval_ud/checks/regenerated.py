"""How well formed the text is that a model regenerated from each version."""

from collections.abc import Sequence
from dataclasses import replace

from eval_ud.checks.protocol import Judgement, NotApplicableError, Versions
from eval_ud.checks.wellformedness import decide, rules_for
from eval_ud.grammar import Census, Scoring
from eval_ud.grammar.contest import Entry
from eval_ud.grammar.raw.parser import MAX_SENTENCE, Parser, placed
from eval_ud.options import Options

_CAVEAT = (
    "The regenerated text is judged through a parser, whose own mistakes count as violations: "
    "compare the two scores with each other, not with those of the annotation."
)


def require(options: Options) -> None:
    """Fail now, before any model is asked, if `--parser` is given and cannot be used."""
    if options.parser:
        Parser(options.parser)


def judge(
    versions: Versions, old_texts: Sequence[str], new_texts: Sequence[str], options: Options
) -> Judgement:
    """Parse and score parallel texts by the reference's rules, or by those both versions share.

    A finding's line is its text's number, from 1. Raises `NotApplicableError` without rules.
    """
    if not options.parser:
        raise NotApplicableError("No parser was given.")
    rules = rules_for(versions.new, options)
    if not options.reference:
        rules = rules.shared_with(rules_for(versions.old, options))
    if not rules.units:
        raise NotApplicableError("There are no grammar rules to judge the regenerated text by.")
    # Most texts are the same from both versions. A reply that runs on is cut, not refused.
    texts = list(dict.fromkeys([*old_texts, *new_texts]))
    passages = [(number, text[:MAX_SENTENCE]) for number, text in enumerate(texts, 1)]
    trees = Parser(options.parser).parse("regenerated text", passages, "lines")
    parsed = dict(zip(texts, trees, strict=True))
    sentences = [
        [placed(parsed[text], f"regenerated from {side}", line) for line, text in enumerate(own, 1)]
        for side, own in (("old", old_texts), ("new", new_texts))
    ]
    entries = [Entry(Scoring(Census.of(own), rules), range(len(own))) for own in sentences]
    judgement = decide(entries, sentences, options.seed)
    return replace(judgement, notes=[*judgement.notes, *entries[1].scoring.warnings(), _CAVEAT])
