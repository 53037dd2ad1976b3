"""Raw text, through a real UDPipe model."""

import sys
from dataclasses import replace

import pytest

from eval_ud.checks import regenerated
from eval_ud.checks.protocol import Versions
from eval_ud.errors import EvalUDError, InputError, MissingExtraError
from eval_ud.grammar.raw.inputs import read_input
from eval_ud.grammar.raw.noise import add_noise
from eval_ud.grammar.raw.paradigms import OwnParadigms
from eval_ud.grammar.raw.parser import Parser
from eval_ud.grammar.raw.training import trainable
from eval_ud.options import Options
from eval_ud.treebank import pair, read
from tests.helpers import block, plain, treebank, write


@pytest.fixture(scope="module")
def parser(model):
    return Parser(model)


def test_each_line_is_a_sentence_that_knows_its_line(parser, tmp_path):
    text = write(tmp_path / "t.txt", "\ufeffKedi geldi. Eve gitti.\r\n\r\ngo\u0308z\0\tvar\r\n")
    sentences, _ = read_input(str(text), parser)
    assert [(s.line, s.text) for s in sentences] == [(1, "Kedi geldi. Eve gitti."), (3, "göz var")]
    assert [(w.line, w.head is not None) for w in sentences[1].words] == [(3, True)] * 2


def test_tokenized_and_running_text(parser, tmp_path):
    text = str(write(tmp_path / "t.txt", "Kedi eve\ngeldi.\n\nBen geldim.\n"))
    tokenized, _ = read_input(text, parser, "tokens")
    assert [w.form for s in tokenized for w in s.words] == [
        "Kedi",
        "eve",
        "geldi.",
        "Ben",
        "geldim.",
    ]
    running, _ = read_input(text, parser, "running")
    assert [(s.line, s.text) for s in running] == [(1, "Kedi eve geldi."), (4, "Ben geldim.")]


def test_text_that_cannot_be_parsed_is_refused(parser, tmp_path):
    with pytest.raises(InputError, match=r"t\.txt:2: a sentence of over"):
        read_input(str(write(tmp_path / "t.txt", "ev\n", "ev " * 7000)), parser)
    with pytest.raises(InputError, match="give --parser"):
        read_input(str(tmp_path / "t.txt"), None)
    with pytest.raises(InputError, match="no dependency trees"):
        read_input(str(write(tmp_path / "t", plain("a b"))), None)


def test_the_parser_never_sees_the_gold_annotation(parser, sample):
    gold = read(sample / "new").sentences[:20]
    spoilt = [
        replace(s, words=tuple(w._replace(upos="X", feats=()) for w in s.words)) for s in gold
    ]
    assert [s.words for s in parser.annotate(gold)] == [s.words for s in parser.annotate(spoilt)]


def test_scoring_raw_text_is_scoring_its_parse(grammar, model, sample, sample_rules, tmp_path):
    grammar("noise", sample / "new", "--out", "noisy.txt")
    trees = write(tmp_path / "trees", grammar("parse", "noisy.txt", "--parser", model))
    raw = grammar("score", "noisy.txt", "--rules", sample_rules, "--parser", model, "--json")
    assert raw["violations"] > 0
    assert raw["by_rule"] == grammar("score", trees, "--rules", sample_rules, "--json")["by_rule"]


def test_accuracy_on_the_training_data_is_high(grammar, model, sample):
    clean, noisy = grammar("accuracy", sample / "new", "--parser", model, "--json")["accuracy"]
    assert (clean["changed_words"], clean["changed_feats"]) == (0, None)
    assert clean["upos"] > 0.9 > clean["las"] > 0.3
    assert noisy["changed_feats"] > 0.8


def test_accuracy_leaves_out_the_layers_that_the_treebank_lacks(grammar, model, tmp_path):
    tagged = write(tmp_path / "a.conllu", block("1 Kedi kedi NOUN", "2 geldi gel VERB"))
    clean, _ = grammar("accuracy", tagged, "--parser", model, "--json")["accuracy"]
    assert (clean["upos"] is None, clean["feats"], clean["las"]) == (False, None, None)


def test_m2_is_parsed_token_for_token(grammar, model, sample_rules, tmp_path):
    m2 = write(
        tmp_path / "x.m2",
        "S Kedi eve geldi.\nA 1 2|||R:NOUN:FORM|||x|||REQUIRED|||-NONE-|||0\n\nS\n",
    )
    found = grammar("errors", m2, "--rules", sample_rules, "--parser", model, "--json")
    assert found["errors"] == 1


def test_noisy_regenerations_lose(model, sample, sample_rules):
    version = read(sample / "new")
    versions = Versions(version, version, pair(version, version))
    clean = [sentence.text for sentence in version.sentences]
    noisy = [c.sentence.text for c in add_noise(version.sentences, OwnParadigms(version.sentences))]
    # Replies may be empty, or hold anything.
    odd = ["", "a\n\nb\ud800"]
    options = Options(parser=model, reference=sample_rules)
    result = regenerated.judge(versions, noisy + odd, clean + odd, options)
    assert result.favours == "new"
    assert {finding.file for finding in result.old.findings} == {"regenerated from old"}
    assert regenerated.judge(versions, clean, clean, Options(parser=model)).favours == "tie"


def test_an_unusable_parser_fails_early(model, tmp_path, monkeypatch):
    regenerated.require(Options(parser=model))
    with pytest.raises(InputError, match="no such file"):
        regenerated.require(Options(parser=tmp_path / "none"))
    for content in (b"", b"text", model.read_bytes()[:5000]):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(InputError, match="not a UDPipe 1 model"):
            regenerated.require(Options(parser=tmp_path / "bad"))
    monkeypatch.setitem(sys.modules, "ufal.udpipe", None)
    with pytest.raises(MissingExtraError, match=r"\[parser\]"):
        regenerated.require(Options(parser=model))


def test_only_whole_trees_are_trained_on(tmp_path):
    blocks = [
        block("1 a a X _ _ 0 root", "2 b b X _ _ 1 dep"),
        block("1 a a X _ _ 2 dep", "2 b b X _ _ 1 dep"),
        block("1 a a X _ _ 0 root", "2 b b X _ _ 0 root"),
        plain("no tree"),
    ]
    sentences = treebank(tmp_path / "t", *blocks).sentences
    assert trainable(sentences) == [sentences[0]]


def test_failed_training_leaves_nothing_and_a_model_is_not_overwritten(
    grammar, model, sample, tmp_path
):
    with pytest.raises(EvalUDError, match=r"could not train.*epochs"):
        grammar("train", sample / "new", "--out", tmp_path / "m", "--tokenizer-options", "epochs=x")
    assert not list(tmp_path.iterdir())
    with pytest.raises(EvalUDError, match="exists"):
        grammar("train", sample / "new", "--out", model)
