"""Copies of a treebank with some annotation changed, for tests and benchmarks."""

from dataclasses import replace
from random import Random


def edited(treebank, change, share=1.0, seed=0):
    """The treebank with `change(word)`, a mapping of new fields, made to a share of its words."""
    random = Random(seed)

    def words(sentence):
        return tuple(
            word._replace(**change(word)) if random.random() < share else word
            for word in sentence.words
        )

    return replace(
        treebank, sentences=tuple(replace(s, words=words(s)) for s in treebank.sentences)
    )


def no_features(_):
    return {"feats": ()}


def lemma_is_form(word):
    return {"lemma": word.form}
