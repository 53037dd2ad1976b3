import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from eval_ud.scoring.measures import MEASURES, TextScorer
from eval_ud.scoring.tokens import tokenize


def scores(originals, answers):
    counts = TextScorer(originals)(originals, answers)
    return {name: MEASURES[name].merit(each) for name, each in counts.items()}


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Ali'nin 12 evi…", "Ali ' nin 12 evi …"),
        ("किताबें पढ़ो।", "किताबें पढ़ो ।"),
        ("猫がTVを見た。", "猫 が TV を 見 た 。"),
    ],
)
def test_tokens_come_from_the_text(text, tokens):
    assert tokenize(text) == tokens.split()


def test_a_worked_example():
    found = scores(["Evler büyük.", "Git"], ["Ev büyük.", "Git"])
    assert found["token"] == pytest.approx(100 * 3 / 4)
    assert found["char"] == pytest.approx(100 * (2 * 9 / (12 + 9) + 1) / 2)
    assert found["exact"] == 50


@pytest.mark.parametrize(("letters", "tokenizer"), [("ab1 .,-'&;ü", "13a"), ("猫が犬 。", "char")])
@given(data=st.data())
def test_chrf_and_bleu_are_sacrebleus(letters, tokenizer, data):
    texts = st.text(letters, max_size=30)
    pairs = data.draw(st.lists(st.tuples(texts, texts), min_size=1, max_size=5))
    originals, answers = (
        [letters[0] * 40 + each for each in side] for side in zip(*pairs, strict=True)
    )
    originals, answers = [*originals, "a", "abc"], [*answers, "abcdefg", ""]
    found = scores(originals, answers)
    bleu = sacrebleu.corpus_bleu(answers, [originals], tokenize=tokenizer, force=True)
    assert found["bleu"] == pytest.approx(bleu.score)
    assert found["chrf"] == pytest.approx(sacrebleu.corpus_chrf(answers, [originals]).score)


def test_a_sentences_counts_do_not_depend_on_the_others():
    originals, answers = (
        [f"{number % 7} and {number % step} more" for number in range(2500)] for step in (5, 3)
    )
    scorer = TextScorer(originals)
    together, last = scorer(originals, answers), scorer(originals[-9:], answers[-9:])
    assert all(np.array_equal(together[name][-9:], last[name]) for name in together)
