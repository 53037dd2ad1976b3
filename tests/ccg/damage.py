"""Treebanks with reversed slashes, for tests and benchmarks."""

from dataclasses import replace
from itertools import count

from eval_ud.ccg.categories import Functor
from eval_ud.ccg.derivation import Node, words


def flip_slashes(treebank, chosen):
    """Reverse the outer slash of the functor leaves whose number in their tree is `chosen`."""

    def damage(sentence):
        numbers = count()

        def flip(tree):
            if isinstance(tree, Node):
                return tree._replace(children=tuple(map(flip, tree.children)))
            if isinstance(tree.category, Functor) and chosen(next(numbers)):
                slash = "/" if tree.category.slash == "\\" else "\\"
                return tree._replace(category=tree.category._replace(slash=slash))
            return tree

        tree = flip(sentence.derivation.tree)
        pairs = zip(sentence.words, words(tree), strict=True)
        flipped = tuple(word._replace(category=str(leaf.category)) for word, leaf in pairs)
        return replace(sentence, words=flipped, derivation=replace(sentence.derivation, tree=tree))

    return replace(treebank, sentences=tuple(map(damage, treebank.sentences)))
