"""Writes sentences as CoNLL-U, for UDPipe and for users."""

from collections.abc import Mapping, Sequence

from eval_ud.treebank import Sentence
from eval_ud.treebank.sentence import write_features


def to_conllu(sentence: Sentence, misc: Mapping[int, Sequence[str]] | None = None) -> str:
    """The sentence's block, with these MISC items by word id. It has no enhanced graph."""
    lines = [f"# sent_id = {sentence.name}", f"# text = {sentence.text}"]
    for form, start, stop, space_after in sentence.tokens:
        spacing = [] if space_after else ["SpaceAfter=No"]
        if stop - start > 1:
            lines.append(_row(f"{start + 1}-{stop}", form, *[None] * 7, "|".join(spacing)))
            spacing = []
        for word in sentence.words[start:stop]:
            items = "|".join([*(misc or {}).get(word.id, ()), *spacing])
            tags = word.lemma, word.upos, word.xpos, write_features(word.feats)
            lines.append(_row(word.id, word.form, *tags, word.head, word.deprel, None, items))
    return "\n".join(lines) + "\n\n"


def _row(*columns: object) -> str:
    return "\t".join("_" if column in (None, "") else str(column) for column in columns)
