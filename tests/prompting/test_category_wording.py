import pytest

from eval_ud.prompting.categories import describe_category


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            r"(S\NP)/NP",
            "takes a noun phrase on its right, then a noun phrase on its left, "
            "and gives a sentence",
        ),
        ("N/N", "modifies a following noun"),
        (r"S[dcl]\S[dcl]", "modifies a preceding declarative sentence"),
        (
            "NP/(N/N)",
            "takes a phrase (that modifies a following noun) on its right, and gives a noun phrase",
        ),
        (r"S/(S\NP)", "a noun phrase, type-raised to give a sentence with what is on its right"),
        ("S[to]", "a to-infinitive sentence"),
        ("NP[to]", "a to noun phrase"),
        ("NP[case=o,fin=f]", "an accusative fin=f noun phrase"),
        ("PP", "a prepositional phrase"),
        ("PP[s]", "a subject case-marked phrase"),
        ("T1", "any phrase"),
        ("NUM", "a NUM"),
        ("S/(", "S/("),
    ],
)
def test_wording(written, expected):
    assert describe_category(written) == expected
