"""Turns CCG derivations into ordinary sentences."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import regex

from eval_ud.ccg import formats
from eval_ud.ccg.categories import write
from eval_ud.ccg.derivation import Derivation, Leaf, words
from eval_ud.errors import InputError
from eval_ud.letters import UNSPACED
from eval_ud.treebank.faults import repeats
from eval_ud.treebank.sentence import NO_PARSE, Finding, Sentence, Token, Word, spell

# Scripts without spaces, and the punctuation and full-width letters that go with them.
_CLOSE_SET = regex.compile(rf"[{UNSPACED}・\u3000-\u303f\uff00-\uffef]")


class CcgFile:
    """One file's sentences. Reading them fills `findings` and `skipped`."""

    def __init__(self, name: str, text: str, first_parse: bool = False) -> None:
        self.name = name
        self.findings: list[Finding] = []
        self.skipped: list[Finding] = []
        self._entries = formats.entries(name, text, first_parse=first_parse)

    def sentences(self, skip_errors: bool = False) -> Iterator[Sentence]:
        """Yield the parsed sentences. A broken tree raises, or is skipped on request."""
        found = []
        for entry in self._entries:
            place = self.name, entry.line, entry.id, None
            if not isinstance(entry, Derivation):
                if not skip_errors:
                    raise InputError(self.name, entry.line, entry.cause)
                self.skipped.append(Finding("skipped", *place, entry.cause))
            elif entry.tree is None:
                self.findings.append(Finding(NO_PARSE, *place, "The sentence has no derivation."))
            elif (leaves := words(entry.tree)) and any(leaf.form.strip() for leaf in leaves):
                found.append(_sentence(entry, leaves))
                yield found[-1]
            else:
                self.findings.append(Finding("no-words", *place, "The tree has no words."))
        # Ids may restart in each file.
        self.findings += repeats(found)


def without_copied_lemmas(sentences: list[Sentence]) -> list[Sentence]:
    """The sentences, without lemmas if every one of those merely repeats its form."""
    lemmatized = [word for sentence in sentences for word in sentence.words if word.lemma]
    if not lemmatized or any(w.lemma and w.lemma.lower() != w.form.lower() for w in lemmatized):
        return sentences
    return [
        replace(sentence, words=tuple(word._replace(lemma=None) for word in sentence.words))
        for sentence in sentences
    ]


def _sentence(derivation: Derivation, leaves: list[Leaf]) -> Sentence:
    """Most formats keep no spacing, so one rule spaces them all, and equal sentences pair."""
    forms = [leaf.form for leaf in leaves]
    spaces = [not (_sets_close(a[-1]) or _sets_close(b[0])) for a, b in pairwise(forms)] + [True]
    tokens = tuple(Token(form, at, at + 1, spaces[at]) for at, form in enumerate(forms))
    annotated = tuple(
        Word(
            number,
            leaf.form,
            leaf.lemma,
            leaf.pos,
            feats=(("Inflection", leaf.inflection),) if leaf.inflection else (),
            category=write(leaf.category),
            line=leaf.line,
        )
        for number, leaf in enumerate(leaves, 1)
    )
    place = derivation.file, derivation.line
    return Sentence(derivation.id, spell(tokens), annotated, tokens, *place, None, derivation)


@lru_cache(maxsize=2**14)
def _sets_close(character: str) -> bool:
    return bool(_CLOSE_SET.match(character))
