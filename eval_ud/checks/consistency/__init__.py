"""A ranked list of suspected annotation errors, each with a reason and a fix. It takes no side."""

from collections import Counter

from eval_ud.checks.consistency.contexts import context_suspects
from eval_ud.checks.consistency.forms import form_suspects
from eval_ud.checks.consistency.suspects import Annotation, Suspect
from eval_ud.checks.protocol import Examination, Judgement, NotApplicableError, Versions
from eval_ud.options import Options
from eval_ud.treebank import Finding, Treebank


def examine(treebank: Treebank, options: Options) -> Examination:
    """The suspected words, the likeliest error first, each word once."""
    sentences = [sentence for sentence in treebank.sentences if not sentence.masked]
    if not any(word.lemma or word.upos or word.feats for s in sentences for word in s.words):
        raise NotApplicableError(f"{treebank.name} has no words with lemmas, tags or features.")
    suspects = [*form_suspects(sentences), *context_suspects(sentences)]
    suspects.sort(key=lambda each: (-each.odds, each.sentence.text, each.word.id))
    strongest: dict[object, Suspect] = {}
    for suspect in suspects:
        strongest.setdefault((suspect.sentence, suspect.word.id), suspect)
    findings = list(map(_finding, strongest.values()))
    words = sum(len(sentence.words) for sentence in sentences)
    summary = f"{len(findings):,} of {words:,} words are suspect"
    kinds = dict(Counter(each.kind for each in findings))
    return Examination(len(findings), summary, findings, kinds)


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    """No vote: a version that says less contradicts itself less."""
    return Judgement(old, new)


def _finding(suspect: Suspect) -> Finding:
    fix = Annotation.of(suspect.word).change_to(suspect.fix)
    message = f"{suspect.reason}. Proposed fix: {fix}."
    return Finding.at(suspect.sentence, suspect.word, suspect.kind, message)
