from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import eval_ud
from eval_ud.errors import EvalUDError, InputError
from eval_ud.options import Options
from eval_ud.planning import plan_comparison
from eval_ud.treebank.layers import LAYERS
from tests.helpers import NEW, OLD, block, treebank, write

HOME = block(
    "1 Eve ev NOUN N Case=Dat|Number=Sing 2 obl _ Translit=eve|CCG=NP",
    "2 gitti git VERB V Odd=Yes 0 root",
    sent_id="home",
    text="Eve gitti",
)


def nouns(*pairs):
    return [
        block(f"1 {form} {lemma} NOUN N Case=Dat|Number=Sing 0 root", sent_id=lemma, text=form)
        for lemma, form in pairs
    ]


def asked(version, sent_id, **options):
    return [each for each in eval_ud.prompts(version, **options) if each["sent_id"] == sent_id]


def test_the_sentence_prompt_says_each_word_in_plain_english(tmp_path):
    version = treebank(tmp_path / "tr_x-ud-test.conllu", HOME, *nouns(("el", "ele")))
    [found] = asked(version, "home", layers="lemma,pos,feats")
    assert "in Turkish" in found["prompt"]
    assert found["prompt"].endswith(
        "Sentence: ele\n\nThe sentence has 2 tokens.\n"
        'Word 1 is a noun with the lemma "ev": dative case, singular.\n'
        'Word 2 is a verb with the lemma "git": Odd=Yes.\nSentence:'
    )


@pytest.mark.parametrize(
    ("options", "row"),
    [
        ({}, "1\tev\tNOUN\tCase=Dat|Number=Sing\tNP"),
        ({"layers": "lemma,feats", "ignore": "Number"}, "1\tev\tCase=Dat"),
        ({"layers": "xpos,deps"}, "1\tN\t2\tobl"),
    ],
)
def test_the_table_has_the_chosen_layers(tmp_path, options, row):
    [found] = asked(treebank(tmp_path / "a.conllu", HOME), "home", prompt="table", **options)
    assert row in found["prompt"].split("\n")


def test_guided_examples_have_other_lemmas_and_the_nearest_comes_last(tmp_path):
    others = nouns(("dev", "deve"), ("kapı", "kapıya"), ("ev", "eve"), ("el", "ele"))
    version = treebank(tmp_path / "a.conllu", HOME, *others)
    found = asked(version, "home", prompt="choice", layers="lemma,pos,feats")[0]
    assert found["prompt"].split("\n")[1:] == [
        "kapı -> kapıya",
        "el -> ele",
        "dev -> deve",
        "ev ->",
    ]
    assert found["choices"] == ["eve", "evya"]


words = st.tuples(*map(st.sampled_from, ("abc", ["NOUN", "VERB"], ["_", "Case=Acc"])))


@settings(max_examples=25)
@given(st.lists(st.lists(words, min_size=2, max_size=4), min_size=2, max_size=4), st.booleans())
def test_a_sentences_forms_reach_its_prompt_through_no_field(sentences, fused):
    def version(path, secret):
        blocks = []
        # The first sentence comes twice: a twin must not serve as its example.
        for number, rows in [*enumerate(sentences), (0, sentences[0])]:
            form = f"{secret}x" if number == 0 else f"w{number}"
            lines = [f"1-2 {form}{form}"] * fused + [
                f"{at} {form} {lemma} {pos} _ {feats} {at - 1} dep _ Translit={form}"
                for at, (lemma, pos, feats) in enumerate(rows, 1)
            ]
            blocks.append(f"# translit = {form}\n" + block(*lines, sent_id=f"s{number}"))
        return treebank(path, *blocks)

    with TemporaryDirectory() as folder:
        everything = write(Path(folder, "all.jinja"), "{{ sentence }}{{ example }}{{ columns }}")
        one, other = (version(Path(folder, "a.conllu"), secret) for secret in ("qq", "zzzzz"))
        for prompt in ("sentence", "table", "guided", "choice", everything):
            options = {"prompt": prompt, "layers": LAYERS}
            assert asked(one, "s0", **options) == asked(other, "s0", **options) != []


def test_both_versions_get_one_example_and_it_is_not_asked(server):
    [(model, prompts)] = plan_comparison(OLD, NEW, sample_from="all", **server.options)
    examples = {prompt.text.split("Sentence: ")[1].split("\n")[0] for prompt in prompts}
    assert len(examples) == 1
    assert examples.isdisjoint(pair.text for pair in model.draw().pairs)


def test_the_sample_follows_the_seed_and_holds_only_pairs_that_differ(server):
    def prompts(seed):
        return plan_comparison(OLD, NEW, sample=10, seed=seed, **server.options)[0].prompts

    assert prompts(1) == prompts(1) != prompts(2)
    assert len(set(prompts(1))) == 20


def test_a_lemma_that_looks_like_a_template_stays_text(tmp_path):
    version = treebank(tmp_path / "a.conllu", block("1 x {{7*7}} X", sent_id="a"))
    assert "{{7*7}}" in asked(version, "a")[0]["prompt"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n{{ sentence.text }}", ":2: .*text"),
        ("{{ sentence.__class__.__mro__ }}", ":1: .*unsafe"),
        ("{% include '/etc/passwd' %}", ":1: "),
        ("a\nb\n{% for %}", ":3: "),
        ("{# task: poem #}", ":1: unknown task"),
    ],
)
def test_a_users_template_is_sandboxed_and_its_faults_have_lines(tmp_path, source, message):
    with pytest.raises(InputError, match=rf"mine\.jinja{message}"):
        list(eval_ud.prompts(NEW, prompt=write(tmp_path / "mine.jinja", source)))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"prompt": "sentense"}, "one of: .*sentence"), ({"layers": "lemmas"}, "among: lemma")],
)
def test_an_unknown_name_is_answered_with_the_valid_ones(options, message):
    with pytest.raises(EvalUDError, match=message):
        eval_ud.prompts(NEW, **options)


def test_a_sample_must_be_positive():
    with pytest.raises(EvalUDError, match="--sample must be above 0"):
        Options(sample=0)


def test_a_hidden_field_prints_as_nothing(tmp_path):
    template = write(tmp_path / "t.jinja", "[{{ sentence.words[0].deprel }}]")
    assert next(eval_ud.prompts(NEW, prompt=template))["prompt"] == "[]"
