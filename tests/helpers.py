"""The bundled sample, and small treebanks written inline."""

import sys

from eval_ud import SAMPLE
from eval_ud.treebank import pair, read

OLD, NEW = SAMPLE / "old", SAMPLE / "new"
COMMAND = (sys.executable, "-m", "eval_ud")
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def block(*rows, sent_id=None, text=None):
    """A CoNLL-U sentence from rows with spaces between columns. Missing columns become `_`."""
    comments = [
        f"# {key} = {value}" for key, value in (("sent_id", sent_id), ("text", text)) if value
    ]
    lines = ["\t".join([*row.split(" "), *"_" * 10][:10]) for row in rows]
    return "\n".join(comments + lines) + "\n\n"


def plain(text, sent_id=None):
    """A CoNLL-U sentence whose words are the text's, each its own lemma."""
    rows = [f"{number} {form} {form} X" for number, form in enumerate(text.split(), 1)]
    return block(*rows, sent_id=sent_id, text=text)


def write(path, *blocks):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(blocks), encoding="utf-8", newline="")
    return path


def treebank(path, *blocks):
    return read(write(path, *blocks))


def changed_words(old, new):
    """The file and line of each old word whose lemma, POS or features changed.

    A word that was split or merged counts as unchanged.
    """
    return {
        (each.old.file, a.line)
        for each in pair(old, new).pairs
        for a, b in each.aligned_words()
        if (a.lemma, a.upos, a.feats) != (b.lemma, b.upos, b.feats)
    }
