import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eval_ud.ccg import formats, sources
from eval_ud.ccg.derivation import MAX_DEPTH, Derivation, leaves, subtrees, words
from eval_ud.ccg.rules import step
from eval_ud.errors import InputError
from eval_ud.treebank import read
from tests.helpers import write

# One tree in every format.
TEXTS = {
    "AUTO": r"""ID=a PARSER=GOLD
(<T S[m] 1 2> (<T NP 0 1> (<L N NN NN 猫 N>) ) (<L S[m]\NP VB VB 寝る S[m]\NP_1>) )
""",
    "Prolog": r"""% A comment.
:- op(601, xfx, (/)).
ccg(1,
 ba(s:m,
  lx(np, n,
   t(n, '猫', [lemma:'猫', from:0, to:1, verbnet:['a', 'b]']])),
  t(s:m\np:nb, '寝る', '寝る', 'VB', 'O', 'O'))).
""",
    "C&C XML": r"""<?xml version="1.0" encoding="UTF-8"?>
<candc><ccg><rule type="ba" cat="S[m]">
<rule type="lex" cat="NP"><lf word="猫" lemma="猫" pos="NN" cat="N"/></rule>
<lf word="寝る" lemma="寝る" pos="VB" cat="S[m]\NP"/>
</rule></ccg></candc>
""",
    "Jigg XML": r"""<root><document><sentences><sentence id="s0">猫寝る<tokens>
<token id="t0" surf="猫" base="*" pos="名詞" pos1="一般" pos2="*"/>
<token id="t1" surf="寝る" base="寝る" pos="動詞" inflectionForm="基本形"/></tokens>
<ccg root="p0"><span id="p0" child="p1 p3" rule="&lt;" category="S[m]"/>
<span id="p1" child="p2" category="NP"/><span id="p2" terminal="t0" category="N"/>
<span id="p3" terminal="t1" category="S[m]\NP"/></ccg>
</sentence></sentences></document></root>
""",
    "curly braces": r"""{< S[m] {ADV0 NP {N 猫/*/名詞-一般/_}} {S[m]\NP 寝る/寝る/動詞/基本形}}
""",
    "ABC": r"""(TOP (Sm (NP#role=c#deriv=unary (N 猫)) (<NP\Sm>#role=h 寝る)) (ID 1_x;JP))
""",
    "lightblue": r"""< S[m<1>][term|attr|+][+t] (x0:entity)✕ 寝る(x0) [0.90]
  > NP λx0. x0 [0.95]
    LEX 猫 N λx0.猫(x0) (CN) [1.00]
  LEX 寝る S[m][][]\NP λx0.寝る(x0) (JCon) [1.00]
Sig. [寝る:(x0:entity)→ type]
""",
}


def entries(text, **options):
    return list(formats.entries("f", text, **options))


def tree(text):
    (entry,) = entries(text)
    return entry.tree


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_every_format_gives_the_same_sentence(name, save, tmp_path):
    (sentence,) = read(write(tmp_path / "no-suffix", save(TEXTS[name]))).sentences
    assert sentence.derivation.format == name
    assert sentence.text == "猫寝る"
    found = [str(each.category) for each in subtrees(sentence.derivation.tree)]
    assert found == ["S[m]", "NP", "N", r"S[m]\NP"]


@pytest.mark.parametrize("name", ["Jigg XML", "curly braces"])
def test_japanese_tags(name):
    tags = [(leaf.lemma, leaf.pos, leaf.inflection) for leaf in leaves(tree(TEXTS[name]))]
    assert tags == [(None, "名詞-一般", None), ("寝る", "動詞", "基本形")]


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cause"),
    [
        ("AUTO", "1 2>", "1 3>", 2, "states 3 children, has 2"),
        ("AUTO", "_1>) )", "_1>)", 2, "cut off"),
        ("AUTO", "<L N NN", "<L (N NN", 2, r"`\(N` is not a category"),
        ("Prolog", "t(n, ", "t(n/, ", 6, "is not a category"),
        ("Prolog", "))).", "))", 7, "does not end"),
        ("Prolog", "% A comment.", "\nstray", 2, "found `stray"),
        ("C&C XML", ' word="寝る"', "", 4, "lacks the attribute `word`"),
        ("C&C XML", "</rule></ccg>", "</ccg>", 5, "broken XML"),
        ("Jigg XML", 'child="p2"', 'child="p0"', 5, "`p0` is missing, or is used twice"),
        ("Jigg XML", 'child="p1 p3"', 'child="p1"', 4, "leaves out the token `t1`"),
        ("Jigg XML", 'id="s0"', 'gold_tree="1"', 1, "the parses are 0 to 0"),
        ("curly braces", "}}\n", "}}}\n", 1, "no opening one"),
        ("ABC", "(N 猫)", "(N)", 1, "has no children"),
        ("ABC", r"<NP\Sm>", r"<NP\Sm", 1, "`<NP.Sm` is not a category"),
        ("lightblue", "    LEX", "     LEX", 3, "indent"),
        ("lightblue", " (CN) [1.00]", "", 3, "expected a rule"),
    ],
)
def test_a_broken_tree_gets_file_line_and_cause(name, old, new, line, cause, tmp_path):
    path = write(tmp_path / "broken", TEXTS[name].replace(old, new))
    with pytest.raises(InputError, match=cause) as caught:
        sources.read(path)
    assert (caught.value.file, caught.value.line) == (str(path), line)


@pytest.mark.parametrize(
    ("start", "node", "leaf", "close", "end"),
    [
        ("", "(<T N 0 1> ", "(<L N N N a N>)", " )", ""),
        ("ccg(1, ", "lx(n, n, ", "t(n, a, [])", ")", ")."),
        ("<candc><ccg>", '<rule cat="N">', '<lf cat="N" word="a"/>', "</rule>", "</ccg></candc>"),
        ("", "{x N ", "{N a/a/a/a}", "}", ""),
        ("(TOP ", "(N ", "(N a)", ")", ")"),
    ],
)
def test_the_nesting_limit(start, node, leaf, close, end):
    def nested(depth):
        return entries(start + node * depth + leaf + close * depth + end)[0]

    assert len(list(subtrees(nested(MAX_DEPTH).tree))) == MAX_DEPTH + 1
    assert "nested over 200" in nested(MAX_DEPTH + 1).cause
    assert "nested over 200" in nested(50_000).cause


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY w "猫">]', '[<!ENTITY w SYSTEM "{}">]'], ids=["internal", "external"]
)
def test_xml_entities_are_refused(doctype, tmp_path):
    other = write(tmp_path / "other.txt", "猫")
    body = '<candc><ccg><lf cat="N" word="a">&w;</lf></ccg></candc>'
    with pytest.raises(InputError, match="entity declarations"):
        entries(f"<!DOCTYPE candc {doctype.format(other)}>{body}")


def test_an_entity_from_an_unread_dtd_does_not_vanish_from_a_word():
    with pytest.raises(InputError, match="DOCTYPE"):
        entries(
            '<!DOCTYPE candc SYSTEM "a.dtd"><candc><ccg><lf cat="N" word="a&w;"/></ccg></candc>'
        )


def test_prolog_atoms_and_punctuation():
    text = r"""ccg(1, x(s:_G1/ (s:X\np), t(',',',',',',',','O','O'), t(;,;,;,;,'O','O'),
        t(comma, '''s', []), t(semi, '\'', []), t(lrb, '(', []), t(conj, 'a\"', []))).
    """
    assert str(tree(text).category) == r"S/(S\NP)"
    found = [(str(leaf.category), leaf.form) for leaf in leaves(tree(text))]
    assert found == [(",", ","), (";", ";"), (",", "'s"), (";", "'"), ("LRB", "("), ("conj", 'a"')]


def test_a_gap_in_prolog_ids_is_no_parse():
    text = "".join(f"ccg({number}, t(n, a, [])).\n" for number in (3, 1, 900_000))
    found = [(each.id, bool(each.tree)) for each in entries(text)]
    assert found == [("2", False), ("3", True), ("1", True), ("900000", True)]


def test_ccgbank_coordination_is_valid():
    second = "(<T NP[conj] 1 2> (<L conj CC CC and conj>) (<L NP NN NN b NP>) )"
    root = tree(f"(<T NP 0 2> (<L NP NN NN a NP>) {second} )")
    assert [step(root).rule, step(root.children[1]).rule] == ["application", "coordination"]


def test_auto_leaves():
    assert tree("(<L RRB POS POS ) RRB>)")[1:4] == (")", None, None)
    assert tree("(<L N POS POS 's N>)")[1:4] == ("'s", None, "POS")
    assert tree("(<L N Cats cat NNS O I-NP N>)")[1:4] == ("Cats", "cat", "NNS")


def test_japanese_ccgbank_marks_and_words_with_slashes():
    root = tree(r"{SSEQ S {(S\NP{I1}){I2}_I2(I1,_) 1/2/1/2/数/_} {NP_none }/}/記号/_}}")
    assert root.flat
    found = [(str(leaf.category), leaf.form, leaf.lemma) for leaf in leaves(root)]
    assert found == [(r"S\NP", "1/2", "1/2"), ("NP", "}", "}")]


def test_abc_backslashes_and_empty_leaves():
    root = tree(r"(TOP (Sm (PP-LGS *pro*) (<PPo1\<PPs\Sm>> a) (N __lex_pred)) (ID 1))")
    assert [str(leaf.category) for leaf in leaves(root)][:2] == ["PP[LGS]", r"(S[m]\PP[s])\PP[o1]"]
    assert [leaf.form for leaf in words(root)] == ["a"]


def test_lightblue_sections():
    first, unparsed = entries("""[Sentence 1 of 2: 雨]
----[Parse tree 1 of Sentence 1: score=0.9]----
PF = 雨
WRAP Sbar[decl] 雨(a) [0.90]
  LEX 雨 N λx0.雨(x0) (CN) [1.00]
Sig. 雨:(x0:entity)→ type
----[Signature for Parse tree 1 of Sentence 1]----
a:entity
----[Parse tree 2 of Sentence 1: score=0.8]----
WRAP Sbar[decl] T [0.80]
  EC pro N λx0.T (CN) [1.00]
Sig.
----[Signature for Parse tree 2 of Sentence 1]----
b:entity
[Sentence 2 of 2: 雪]
""")
    assert (first.id, first.line, first.term) == ("1", 4, "雨(a)")
    assert first.signature == "雨:(x0:entity)→ type, a:entity"
    assert (unparsed.id, unparsed.tree) == ("2", None)


@settings(max_examples=400)
@given(st.sampled_from(list(TEXTS.values())), st.data())
def test_damage_is_reported_and_never_crashes(text, data):
    start = data.draw(st.integers(0, len(text)))
    stop = start + data.draw(st.integers(0, 12))
    text = text[:start] + data.draw(st.text("(){}<>[]/\\,'\" \nN1", max_size=3)) + text[stop:]
    with contextlib.suppress(InputError):
        for entry in entries(text):
            assert 1 <= entry.line <= text.count("\n") + 1
            if isinstance(entry, Derivation) and entry.tree:
                assert all(leaf.form for leaf in leaves(entry.tree))
