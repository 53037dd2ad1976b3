"""Derivation validity: whether each node follows from its children by a rule of CCG.

Parser output is nearly always valid, so this finds damage more often than it ranks two versions.
"""

from collections import Counter
from collections.abc import Iterator

from eval_ud.ccg.categories import has_base, write
from eval_ud.ccg.derivation import Node, Tree, leaves, nodes, spans
from eval_ud.ccg.rules import Rule, step
from eval_ud.checks.protocol import Examination, Judgement, Versions
from eval_ud.checks.trees import parsed, percentage
from eval_ud.options import Options
from eval_ud.plurals import counted
from eval_ud.scoring.statistics import sign_test
from eval_ud.treebank import Finding, Sentence, Treebank, spell

_LISTED = 30  # The commonest type changes.
_QUOTED = 80  # Characters of a faulty phrase.


def examine(treebank: Treebank, options: Options) -> Examination:
    """The errors as findings; what is unusual but no error is counted in the details."""
    trees = parsed(treebank)
    findings: list[Finding] = []
    invalid = set()
    rules: Counter[Rule] = Counter()
    changes: Counter[tuple[str, str]] = Counter()
    crossed = 0
    for sentence, _, tree in trees:
        phrases = nodes(tree)
        steps = list(map(step, phrases))
        rules.update(each.rule for each in steps)
        crossed += any(each.crossed for each in steps)
        changes.update(
            (" ".join(write(child.category) for child in node.children), write(node.category))
            for node, each in zip(phrases, steps, strict=True)
            if each.rule in (Rule.TYPE_CHANGE, Rule.BINARY_TYPE_CHANGE)
        )
        if any(each.error for each in steps):
            invalid.add(sentence)
            findings += _errors(sentence, tree)
    unparsed, unreadable = len(treebank.unparsed), len(treebank.skipped)
    valid = len(trees) - len(invalid)
    all_leaves = [leaf for each in trees for leaf in leaves(each.tree)]
    details = {
        "trees": len(trees),
        "valid": valid,
        "no_parse": unparsed,
        "unreadable": unreadable,
        "derivation_validity": percentage(valid, len(trees) + unparsed + unreadable),
        "leaves": len(all_leaves),
        "empty_leaves": sum(leaf.empty for leaf in all_leaves),
        "trees_with_a_crossed_step": crossed,
        "roots_other_than_s": sum(not has_base(each.tree.category, "S", "Sbar") for each in trees),
        "steps": [{"rule": str(rule), "count": count} for rule, count in rules.most_common()],
        "type_changes": [
            {"children": children, "parent": parent, "count": count}
            for (children, parent), count in changes.most_common(_LISTED)
        ],
    }
    errors = counted(len(findings), "error")
    summary = f"{errors} in {len(invalid):,} of {len(trees):,} derivations"
    for count, what in ((unparsed, "no parse"), (unreadable, "an unreadable tree")):
        summary += f"; {count:,} more with {what}" if count else ""
    notes = []
    if not any(each.derivation.term for each in trees):
        notes.append("This is derivation validity. No type check ran: the files hold no DTS terms.")
    positions = {at for at, sentence in enumerate(treebank.sentences) if sentence in invalid}
    return Examination(len(findings), summary, findings, details, notes, private=positions)


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    """An exact sign test on the paired sentences that are valid in one version only."""
    before = {versions.old.sentences[at] for at in old.private}
    after = {versions.new.sentences[at] for at in new.private}
    outcomes = Counter((pair.old in before, pair.new in after) for pair in versions.pairing.pairs)
    broken, fixed = outcomes[False, True], outcomes[True, False]
    p, favours = sign_test(broken, fixed)
    notes = []
    if old.details["no_parse"] != new.details["no_parse"]:
        notes.append("Sentences with no parse have no words to pair by, so they have no vote.")
    details = {"sentences_fixed": fixed, "sentences_broken": broken, "p": p}
    return Judgement(old, new, favours, details, notes)


def _errors(sentence: Sentence, tree: Tree) -> Iterator[Finding]:
    """One for each faulty step, at the first word that it covers."""
    for node, start, stop in spans(tree):
        if not (isinstance(node, Node) and (error := step(node).error)):
            continue
        left, right = (child.category for child in node.children)
        phrase = spell(sentence.tokens[start:stop]) or "empty words"
        phrase = phrase[:_QUOTED] + "…" * (len(phrase) > _QUOTED)
        fault = "No rule gives" if error == "no rule" else "Features clash in giving"
        message = f"{fault} {node.category} from {left} and {right}, over “{phrase}”."
        word = start + 1 if start < stop else None
        kind = error.replace(" ", "-")
        yield Finding(kind, sentence.file, node.line, sentence.name, word, message)
