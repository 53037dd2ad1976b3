import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval_ud.ccg.categories import (
    MAX_ATOMS,
    Atom,
    CategoryError,
    Functor,
    Var,
    matches,
    parse,
    raised_from,
    strip_features,
)

S, NP = Atom("S"), Atom("NP")

values = st.frozensets(st.sampled_from(["dcl", "ga", "v:5:r", "n:\\emp"]), min_size=1)
features = st.dictionaries(st.sampled_from(["", "2", "case", "fin"]), values)
atoms = st.builds(
    Atom,
    st.sampled_from(["S", "NP", "conj", ",", "."]),
    features.map(lambda each: tuple(sorted(each.items()))),
)
categories = st.recursive(
    atoms | st.just(Var("T1")),
    lambda inner: st.builds(Functor, inner, st.sampled_from("/\\"), inner),
    max_leaves=8,
)


def test_slashes_associate_left():
    assert parse(r"S\NP/NP") == Functor(Functor(S, "\\", NP), "/", NP)
    assert parse(r"S\(NP/NP)") == Functor(S, "\\", Functor(NP, "/", NP))


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        (r"((S[dcl]\NP[nb])/ (S[X]))", r"(S[dcl]\NP)/S"),
        ("NP[fin=f,case=ga,mod=X1]", "NP[case=ga,fin=f]"),
        ("S[][term|attr][]", "S[][attr|term]"),
    ],
)
def test_one_notation(written, canonical):
    assert str(parse(written)) == canonical


@given(categories)
def test_printing_parses_back(category):
    assert parse(str(category)) == category


@given(categories, categories)
def test_matching_is_symmetric_and_survives_stripping(one, other):
    assert matches(one, strip_features(one))
    assert matches(one, other) == matches(other, one)
    assert matches(one, other) <= matches(strip_features(one), strip_features(other))


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("S[dcl]", "S", True),
        ("S[dcl]", "S[b]", False),
        ("NP[ga|o]", "NP[o|ni]", True),
        ("NP[case=ga,fin=f]", "NP[mod=nm,case=ga]", True),
        ("NP[case=ga,fin=f]", "NP[case=ga,fin=t]", False),
        ("T1", r"S\NP", True),
        ("S/NP", r"S\NP", False),
        ("S", "S/NP", False),
    ],
)
def test_matching(one, other, expected):
    assert matches(parse(one), parse(other)) is expected


def test_raised_categories():
    assert raised_from(parse(r"S/(S\NP)")) == NP
    assert raised_from(parse(r"S/(S/NP)")) is None
    assert raised_from(parse(r"N/(S\NP)")) is None


@pytest.mark.parametrize(
    "written",
    ["", "S/", "/S", "(S", "S)", "()", "S NP", "S[dcl", "S[9=x]", "S/" * MAX_ATOMS + "S"],
)
def test_what_is_no_category_is_refused(written):
    with pytest.raises(CategoryError, match="is not a category"):
        parse(written)
