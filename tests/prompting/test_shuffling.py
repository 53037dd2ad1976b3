from hypothesis import given
from hypothesis import strategies as st

from eval_ud.prompting.shuffling import shuffle
from eval_ud.treebank import Sentence, Word


def sentence(forms, sent_id=None):
    words = tuple(Word(number, form) for number, form in enumerate(forms, 1))
    return Sentence(sent_id, " ".join(forms), words, (), "f", 1)


@given(st.lists(st.sampled_from(["a", "A", "b", "cd"]), min_size=1, max_size=6), st.integers())
def test_a_shuffle_never_spells_the_sentence(forms, seed):
    positions, lower = shuffle(sentence(forms), seed), [form.lower() for form in forms]
    if len(set(lower)) < 2:
        assert positions is None
    else:
        assert sorted(positions) == list(range(len(forms)))
        assert [lower[position] for position in positions] != lower


def test_words_that_run_together_alike_in_any_order():
    assert shuffle(sentence(["は", "はは"]), 0) is None


def test_the_seed_and_the_text_decide():
    forms = list("abcdefgh")
    assert shuffle(sentence(forms, "x"), 1) == shuffle(sentence(forms, "y"), 1)
    assert shuffle(sentence(forms), 1) != shuffle(sentence(forms), 2)
