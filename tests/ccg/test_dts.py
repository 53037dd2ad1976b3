import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval_ud.ccg.dts import check
from eval_ud.ccg.dts.syntax import MAX_NESTING, declarations, parse
from eval_ud.ccg.dts.terms import show

SIGNATURE = (
    "dog:(x0:entity)→ type, run:(x0:entity)→ type, kim:entity, party:evt, "
    "attend:(x0:entity)→ (e0:evt)→ type, proof:dog(kim), "
    "most:(p0:(x0:entity)→ type)→ type, tame:(u0:(x0:entity)✕dog(x0))→ type, "
    "loud:(x0:entity)→ (u0:dog(x0))→ type, "
    "holds:(p0:(x0:entity)→ type)→ (x0:entity)→ (u0:p0(x0))→ type"
)


@pytest.mark.parametrize(
    "term",
    [
        "(u0:(x0:entity)✕(dog(x0)))→ run(π1(u0))",
        "run(π1(@(x0:entity)✕(dog(x0))))",
        "(x0:entity)× ¬(u0:dog(x0))× run(x0)",
        "T",
        "attend(party,kim)",
        "attend(kim)(party)",
        "most(λx0.dog(x0))",
        "most(dog)",
        "tame((kim,proof))",
        "(u0:(x1:entity)✕dog(x1))→ tame(u0)",
        "(u0:(x0:entity)✕dog(x0))→ loud(π2(u0),π1(u0))",
        "holds(proof,kim,λx1.dog(x1))",
        "(p0:type)→ p0",
        "(x0:evt)→ (x0:entity)→ run(x0)",
    ],
)
def test_well_typed_terms_pass(term):
    result = check(term, SIGNATURE)
    assert (result.status, result.reason) == ("passed", "")


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("(u0:(x0:entity)✕(dog(x0)))→ run(π2(u0))", "`π2(u0)` has type `(dog(π1(u0)))`, not"),
        ("run", "`run` has type `(x0:entity)→ type`, not `type`"),
        ("attend(kim,party)", "`party` has type `evt`, not `entity`"),
        ("run(kim,kim)", "`run(kim)` has type `type` and takes no argument"),
        ("run(π1(kim))", "`kim` has type `entity` and is not a pair"),
        ("cat(kim)", "unknown constant `cat`"),
        ("(u0:(x0:entity)✕dog(x0))→ run(x0)", "unknown constant `x0`"),
        ("(x0:entity)→ loud(proof,x0)", "`proof` has type `dog(kim)`, not `dog(x0)`"),
        ("(x0:entity)→ tame((x0,proof))", "not `dog(x0)`"),
        ("(x0:entity)✕type", "`type` has type `kind`, not `type`"),
        ("(x0:kim)→ T", "`kim` has type `entity`, not `type` or `kind`"),
        ("run(@kim)", "`kim` has type `entity`, not `type`"),
        ("λx0.run(x0)", "cannot have type `type`"),
        ("run(π1((kim,kim)))", "nothing gives it a type"),
        ("kind", "`kind` has no type"),
    ],
)
def test_a_failure_names_the_subterm(term, reason):
    result = check(term, SIGNATURE)
    assert result.status == "failed"
    assert reason in result.reason


def test_substitution_captures_no_variable():
    signature = "r:(x0:entity)→ (x1:entity)→ type, f:(x1:entity)→ (u0:(x0:entity)→ r(x0,x1))→ type"
    assert check("(x0:entity)→ (u0:(x2:entity)→ r(x2,x0))→ f(u0,x0)", signature).status == "passed"
    assert check("(x0:entity)→ (u0:(x0:entity)→ r(x0,x0))→ f(u0,x0)", signature).status == "failed"


def test_types_are_compared_after_projection():
    signature = f"{SIGNATURE}, g:(u0:(x0:entity)✕dog(x0))→ (u1:dog(π1(u0)))→ type"
    assert check("g(proof,(kim,proof))", signature).status == "passed"


def test_a_repeated_name_takes_any_of_its_types():
    signature = "eat:(x0:entity)→ type, eat:(x0:entity)→ (x1:entity)→ type, a:entity"
    terms = ("eat(a)", "eat(a,a)", "eat(a,a,a)")
    assert [check(term, signature).status for term in terms] == ["passed", "passed", "failed"]


def test_signatures_split_outside_parentheses():
    assert declarations("[a/b;c:entity, f:p(a, b)]\n\ndummy:entity") == {
        "a/b;c": ["entity"],
        "f": ["p(a, b)"],
        "dummy": ["entity"],
    }


@pytest.mark.parametrize(
    "term",
    [
        *("T + T", "kim=[entity]kim", "x0::T", "ι1(kim)", "unpack(a,b)", "natrec(a,b,c)"),
        *("refl(kim)", "idpeel(a,b)", "most(λx0+.T)", "", "run(kim", "run(kim))", "(a,b,c)"),
    ],
)
def test_other_syntax_is_unchecked(term):
    assert check(term, SIGNATURE).status == "unchecked"


def test_a_constant_may_start_like_a_keyword():
    assert check("reflect", "reflect:type").status == "passed"


def test_an_unreadable_declaration_matters_only_if_it_is_used():
    assert check("T", "p:T + T").status == "passed"
    assert "in the type of `p`" in check("p", "p:T + T").reason


def test_underspecified_terms_are_counted():
    assert check("attend(@evt,π1(@(x0:entity)✕dog(x0)))", SIGNATURE).underspecified == 2


@pytest.mark.parametrize("layer", ["¬{}", "({})", "(x0:entity)✕{}"])
def test_nesting_is_checked_up_to_the_limit(layer):
    term = "T"
    for _ in range(MAX_NESTING - 1):
        term = layer.format(term)
    assert check(term, "").status == "passed"
    assert "nested more than" in check(layer.format(term), "").reason


def test_reduction_is_bounded():
    result = check("f(λx0.x0)", "f:(p0:(x0:entity)→ entity)→ p0(λx1.x1(x1))(λx1.x1(x1))")
    assert result.status == "unchecked"


def test_overloading_is_bounded():
    signature = "f:(x0:entity)→ entity, f:(x0:evt)→ evt, a:entity, p:(x0:entity)→ type"
    assert "steps" in check("p(" + "f(" * 40 + "a" + ")" * 41, signature).reason


_terms = st.recursive(
    st.sampled_from(["x0", "kim", "dog", "entity", "type", "T", "⊥", "()", "太郎/たろう"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["(x0:{})→ {}", "(u0:{})✕{}", "({})", "¬{}", "λx0.{}", "f({},{})", "({},{})", "π2({})"]
        ),
        inner,
        inner,
    ),
    max_leaves=5,
)


@given(_terms)
def test_a_term_prints_as_it_was_read(text):
    assert text.startswith(show(parse(text)).removesuffix("…"))


@given(_terms, st.integers(0, 40), st.text("(),:@¬✕→λπ1x0. ", max_size=2))
def test_damaged_text_gets_a_reason(text, place, junk):
    damaged = text[:place] + junk + text[place + 1 :]
    result = check(damaged, f"{SIGNATURE}, f:{damaged}")
    assert bool(result.reason) == (result.status != "passed")
