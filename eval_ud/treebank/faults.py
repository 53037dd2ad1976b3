"""Faults that leave a treebank's words certain. They are reported, and the sentence stays."""

from collections.abc import Iterator, Sequence

from eval_ud.treebank.sentence import Finding, Sentence, spell

UPOS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"}
    | {"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"}
)
RELATIONS = frozenset(
    {"acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound"}
    | {"conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat"}
    | {"goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan"}
    | {"parataxis", "punct", "reparandum", "root", "vocative", "xcomp"}
)


def annotation_faults(sentence: Sentence) -> Iterator[Finding]:
    """Where a sentence departs from UD version 2 in its text, labels or tree."""
    if sentence.text != spell(sentence.tokens) and not sentence.masked:
        yield Finding.at(sentence, None, "text-mismatch", "`# text` disagrees with the tokens.")
    for word in sentence.words:
        if word.upos and word.upos not in UPOS:
            yield Finding.at(sentence, word, "unknown-tag", f"{word.upos} is not a UD tag.")
        if word.deprel and word.universal_deprel not in RELATIONS:
            message = f"{word.deprel} is not a UD relation."
            yield Finding.at(sentence, word, "unknown-relation", message)
    heads = [0, *(word.head for word in sentence.words)]
    if heads.count(0) > 2:
        yield Finding.at(sentence, None, "several-roots", "The tree has several roots.")
    if looped := _word_in_cycle(heads):
        yield Finding.at(sentence, sentence.words[looped - 1], "cycle", "The heads form a cycle.")


def repeats(sentences: Sequence[Sentence]) -> Iterator[Finding]:
    """The sentences whose id or text an earlier one has."""
    by_id: dict[str, Sentence] = {}
    by_text: dict[str, Sentence] = {}
    for sentence in sentences:
        text = None if sentence.masked else sentence.text
        for what, key, seen in (("id", sentence.id, by_id), ("text", text, by_text)):
            if key and (first := seen.setdefault(key, sentence)) is not sentence:
                message = f"The same {what} as {first.file}:{first.line}."
                yield Finding.at(sentence, None, f"duplicate-{what}", message)


def _word_in_cycle(heads: Sequence[int | None]) -> int | None:
    reached_from = [0] * len(heads)
    for start in range(1, len(heads)):
        word: int | None = start
        while word and not reached_from[word]:
            reached_from[word] = start
            word = heads[word]
        if word and reached_from[word] == start:
            return word
    return None
