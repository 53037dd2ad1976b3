from importlib.resources import files
from random import Random

import pytest

from eval_ud.models.ordering import order
from eval_ud.prompting.shuffling import shuffle
from eval_ud.scoring.measures import token_counts
from eval_ud.scoring.statistics import differences
from eval_ud.treebank import Layers, Sentence, Word, pair, read, spell
from tests.ccg.damage import flip_slashes


def sentence(text):
    items = (item.partition("|") for item in text.split())
    words = tuple(Word(n, form, category=tag or None) for n, (form, _, tag) in enumerate(items, 1))
    return Sentence(None, " ".join(word.form for word in words), words, (), "f", 1)


def answers(sentences, shuffles):
    orders = zip(sentences, order(sentences, shuffles), strict=True)
    return [[each.words[position].form for position in found] for each, found in orders]


def counts(sentences, layers="pos,ccg"):
    shown = list(map(Layers.parse(layers).show, sentences))
    found = answers(shown, [shuffle(each, 0) for each in shown])
    texts = [spell(s.tokens, forms).lower() for s, forms in zip(shown, found, strict=True)]
    return {"token": token_counts([each.text.lower() for each in shown], texts)}


@pytest.fixture(scope="module")
def gold(data):
    return read(data / "ccg/ccgweb/gold")


@pytest.fixture(scope="module")
def against_gold(gold):
    intact, texts = counts(gold.sentences), [each.text for each in gold.sentences]
    return lambda other: differences(intact, other, texts)["token"]


@pytest.mark.parametrize(
    ("verb", "expected"), [(r"S\NP", "the cat naps"), ("S/NP", "naps the cat")]
)
def test_slashes_alone_give_an_order(verb, expected):
    (found,) = answers([sentence(f"the|NP/N cat|N naps|{verb}")], [(1, 2, 0)])
    assert found == expected.split()


def test_it_learns_from_other_sentences():
    sentences = [sentence("a b c"), sentence("a b c d"), sentence("e a b c")]
    assert answers(sentences, [(2, 0, 1), None, None])[0] == ["a", "b", "c"]


def test_it_learns_nothing_from_the_sentence_or_its_copies():
    others = [sentence("c x"), sentence("y b")]
    forward = answers([sentence("a b c"), sentence("A b c"), *others], [(1, 2, 0), *[None] * 3])
    backward = answers([sentence("c b a"), sentence("c b a"), *others], [(1, 0, 2), *[None] * 3])
    assert forward[0] == backward[0] == ["c", "a", "b"]


def test_a_long_sentence_with_unreadable_categories_gets_all_its_words():
    long = sentence(" ".join(f"w{n}|{'(' if n % 2 else 'N/N'}" for n in range(150)))
    assert sorted(order([long], [shuffle(long, 0)])[0]) == list(range(150))


def test_the_sample_favours_its_new_version():
    pairs = pair(*(read(files("eval_ud") / "sample/ccg" / side) for side in ("old", "new"))).pairs
    old, new = (counts([each[side] for each in pairs]) for side in (0, 1))
    assert differences(old, new, [each.text for each in pairs])["token"].favours == "new"


def test_categories_are_worth_ten_points(gold, against_gold):
    assert against_gold(counts(gold.sentences, "pos")).delta <= -10


def test_some_reversed_slashes_lose(gold, against_gold):
    def favoured(random):
        flipped = flip_slashes(gold, lambda _: random.random() < 0.1)
        return against_gold(counts(flipped.sentences)).favours

    assert [favoured(Random(seed)) for seed in range(20)].count("old") >= 15


def test_reversing_every_slash_loses(gold, against_gold):
    assert against_gold(counts(flip_slashes(gold, lambda _: True).sentences)).favours == "old"
