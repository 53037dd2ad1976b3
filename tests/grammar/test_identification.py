import pytest

from eval_ud.errors import EvalUDError, InputError
from eval_ud.grammar.raw.identification import Matches
from eval_ud.grammar.raw.m2 import read_m2
from eval_ud.grammar.raw.valico import read_valico
from tests.helpers import block, treebank, write

RULES = "# lang:de\ndet-DET-NOUN\tCase\tGender\n"


def edit(span, kind, annotator=0):
    return f"A {span}|||{kind}|||x|||REQUIRED|||-NONE-|||{annotator}\n"


@pytest.mark.parametrize(("split", "expected"), [("dev", (2503, 1515)), ("test", (2337, 1323))])
def test_falko_merlin_gold_errors(data, split, expected):
    blocks = read_m2(data / f"wellformedness/falko-merlin/fm-{split}.m2")
    assert (len(blocks), sum(len(each.edits) for each in blocks)) == expected


def test_valico_errors_by_rules_from_its_corrections(data, grammar):
    folder = data / "wellformedness/ud-italian-valico"
    learned = grammar("rules", folder / "it_thvalico-ud-test.conllu", "--out", "it", "--json")
    assert (len(learned["agreement"]), len(learned["argstruct"])) == (10, 0)
    found = grammar("errors", folder / "it_valico-ud-test.conllu", "--rules", "it", "--json")
    assert [found[key] for key in ("skipped", *Matches._fields)] == [1, 81, 38, 131, 36]


def test_m2_with_trees_whose_tokens_hold_several_words(grammar, tmp_path):
    m2 = write(
        tmp_path / "corpus",
        "S im Schule gut\n",
        edit("0 1", "R:ADP:FORM"),
        edit("2 3", "R:ADJ:FORM"),
        edit("1 1", "M:DET:FORM"),
        edit("1 2", "R:SPELL"),
        edit("1 2", "R:NOUN:FORM", annotator=1),
        "\nS der Haus\n",
        edit("-1 -1", "noop"),
    )
    first = block(
        "1-2 im",
        "1 in in ADP _ _ 3 case",
        "2 dem der DET _ Case=Dat|Gender=Masc 3 det",
        "3 Schule Schule NOUN _ Case=Nom|Gender=Fem 0 root",
        "4 gut gut ADJ _ _ 3 amod",
    )
    second = block("1 der der DET _ Gender=Masc 2 det", "2 Haus Haus NOUN _ Gender=Neut 0 root")
    command = "errors", m2, "--rules", write(tmp_path / "rules", RULES), "--parsed"
    trees = write(tmp_path / "trees", first, second)
    found = grammar(*command, trees, "--json")
    assert [found[key] for key in Matches._fields] == [2, 1, 3, 1]
    assert (found["f1"], found["f0.5"]) == pytest.approx((2 / 5, 5 / 11))
    assert (found["by_sentence"]["precision"], found["by_sentence"]["recall"]) == (0.5, 1)
    assert [row["recall"] for row in found["by_type"]] == [1, 0, 0]
    assert [list(row.values()) for row in found["by_rule"]] == [
        ["agreement:det-DET-NOUN:Gender", 2, 1, 0.5],
        ["agreement:det-DET-NOUN:Case", 1, 1, 1],
    ]
    assert "R:SPELL" in grammar(*command, trees, "--types", ".*SPELL")
    with pytest.raises(InputError, match="tokens are not those of"):
        grammar(*command, write(trees, second, first))
    with pytest.raises(InputError, match="has 1 sentences, but"):
        grammar(*command, write(trees, first))
    with pytest.raises(EvalUDError, match="--parser or --parsed"):
        grammar(*command[:-1])


def test_an_empty_denominator_gives_no_figure():
    assert (
        Matches(0, 0, 4, 0).as_json().items()
        >= {"precision": None, "recall": 0, "f1": None}.items()
    )
    assert Matches(3, 0, 4, 0).f(1) == 0


@pytest.mark.parametrize(
    "text", ["\n" + edit("0 1", "X"), "S a\n" + edit("0 2", "X"), "S a\nA 0 1|||X", "S a\nb c"]
)
def test_bad_m2_is_reported_with_its_line(tmp_path, text):
    with pytest.raises(InputError, match=r"x\.m2:2: "):
        read_m2(write(tmp_path / "x.m2", text))


def valico(path, markup):
    words = block("1-2 Alla", "1 a", "2 la", "3 parco", "4 verde", "5 .")
    return read_valico(treebank(path, f"# err = {markup}\n", words))


def test_nested_valico_tags_take_the_innermost_learner_text(tmp_path):
    corpus = valico(
        tmp_path / "t",
        "<IDG><SB><i>Alla</i><c>Ala</c></SB><i>Ala</i><c>Al</c></IDG> parco "
        "<IDNcascade><i>_</i><c>più</c></IDNcascade> <IVT><i>verde</i><c>x</c></IVT>!",
    )
    assert corpus.errors == [[("IDG", {1, 2}), ("IDNcascade", set())]]
    assert len(valico(tmp_path / "t", "Alla parco blu.").skipped) == 1


@pytest.mark.parametrize("markup", ["<IDG><i>Alla</i>", "Alla</IDG>", "<IDG><i>Alla</IDG></i>"])
def test_unbalanced_valico_tags_are_reported(tmp_path, markup):
    with pytest.raises(InputError, match=r"t:1: <"):
        valico(tmp_path / "t", markup)
