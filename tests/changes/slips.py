"""Slips of the kind that a pull request makes, put into a real treebank."""

from collections import defaultdict
from dataclasses import replace
from random import Random

CONTENT = ("NOUN", "VERB", "ADJ", "ADV", "PRON", "PROPN")


def damage(treebank, kinds, count, seed=0):
    """The treebank with `count` slips of each kind, one to a sentence, and their places.

    A wrong label is drawn from the treebank's own words, so that it is a plausible one.
    """
    random = Random(seed)
    words = [word for each in treebank.sentences for word in each.words if word.upos in CONTENT]
    values = defaultdict(list)
    for word in words:
        for name, value in word.feats:
            values[word.upos, name].append(value)

    def slip(kind, word, sentence):
        other = random.choice(words)
        if kind == "feature" and word.feats:
            name, _ = random.choice(word.feats)
            feats = dict(word.feats) | {name: random.choice(values[word.upos, name])}
            return word._replace(feats=tuple(feats.items()))
        if kind == "relation" and word.head and other.head:
            return word._replace(deprel=other.deprel)
        if kind == "head" and word.head:
            return word._replace(head=sentence.head_of(word).head or word.head)
        changes = {
            "no features": {"feats": ()},
            "lemma": {"lemma": other.lemma},
            "lemma = form": {"lemma": word.lemma if _is_bare(word) else word.form},
            "pos": {"upos": other.upos},
        }
        return word._replace(**changes.get(kind, {}))

    sentences, places = list(treebank.sentences), {}
    untouched = iter(random.sample(range(len(sentences)), len(sentences)))
    for kind in [*kinds] * count:
        for at in untouched:
            sentence = sentences[at]
            word = random.choice(sentence.words)
            if word.upos in CONTENT and (wrong := slip(kind, word, sentence)) != word:
                own = (*sentence.words[: word.id - 1], wrong, *sentence.words[word.id :])
                sentences[at] = replace(sentence, words=own)
                places[sentence.file, word.line] = kind
                break
    return replace(treebank, sentences=tuple(sentences)), places


def _is_bare(word):
    return (word.lemma or "").casefold() == word.form.casefold()
