r"""Warns of Japanese passive and causative suffixes with the category `S\S`.

Such a suffix changes the verb's arguments, so it should take the verb together with them. As a
sentence modifier it mispredicts the meaning of nested passives and causatives (Bekki and Yanaka
2023). It is only a warning, since れる can also be honorific or potential.
"""

from eval_ud.ccg.categories import Atom, Category, Functor, parse, strip_features
from eval_ud.ccg.derivation import words
from eval_ud.checks.protocol import Examination, Judgement, Versions
from eval_ud.checks.trees import parsed
from eval_ud.options import Options
from eval_ud.treebank import Finding, Treebank

SUFFIXES = frozenset({"れる", "られる", "せる", "させる", "れ", "られ", "せ", "させ"})

_MODIFIER = parse(r"S\S")


def examine(treebank: Treebank, options: Options) -> Examination:
    findings, total = [], 0
    for sentence, _, tree in parsed(treebank):
        for word, leaf in zip(sentence.words, words(tree), strict=True):
            if (leaf.lemma or leaf.form) not in SUFFIXES or _is_verb_ending(leaf.category):
                continue
            total += 1
            if strip_features(leaf.category) == _MODIFIER:
                message = (
                    f"{leaf.form} has the category {leaf.category}. If it is passive or "
                    "causative, it should take the verb together with its arguments."
                )
                findings.append(Finding.at(sentence, word, "voice-as-modifier", message))
    summary = f"{len(findings):,} of {total:,} Japanese voice suffixes are S\\S"
    details = {"flagged": len(findings), "total": total}
    return Examination(len(findings), summary, findings, details)


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    return Judgement(old, new)


def _is_verb_ending(category: Category) -> bool:
    """lightblue splits a verb after its stem, and states the form in the second slot."""
    match category:
        case Functor(argument=Atom() as verb):
            return "stem" in verb.values("2")
    return False
