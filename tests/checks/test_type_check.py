import pytest

from eval_ud.ccg import dts
from eval_ud.ccg.sources import read as read_derivations
from eval_ud.checks import type_check
from eval_ud.checks.protocol import NotApplicableError, Versions
from eval_ud.options import Options
from eval_ud.treebank import pair, read
from tests.helpers import write

GOOD, BAD, OTHER = "rain(@entity)", "rain(rain)", "T + T"


def lightblue(path, *terms):
    trees = (
        f"WRAP Sbar[decl] {term} [0.90]\n  LEX 雨{number} N λx0.rain(x0) (CN) [1.00]\n"
        "Sig. rain:(x0:entity)→ type\n"
        for number, term in enumerate(terms)
    )
    return read(write(path, *trees))


def test_unchecked_terms_are_counted_apart_and_do_not_pass(tmp_path):
    found = type_check.examine(lightblue(tmp_path / "a.txt", OTHER, GOOD, BAD, GOOD), Options())
    assert (found.value, found.summary) == (50, "2 of 4 terms pass; 1 unchecked")
    assert [(f.kind, f.line) for f in found.findings] == [("ill-typed", 7), ("unchecked-term", 1)]
    assert "`rain` has type" in found.findings[0].message
    assert found.details["underspecified_terms"] == 2


@pytest.mark.parametrize(
    ("before", "after", "favours"),
    [
        ([BAD] * 8, [GOOD] * 8, "new"),
        ([GOOD] * 8, [BAD] * 8, "old"),
        ([BAD] * 7, [GOOD] * 7, "inconclusive"),  # p = 2 / 2**7, over 0.01.
        ([GOOD, BAD], [GOOD, BAD], "tie"),
        ([BAD] * 8, [OTHER] * 8, "inconclusive"),
    ],
)
def test_a_sign_test_decides(tmp_path, before, after, favours):
    old, new = lightblue(tmp_path / "a.txt", *before), lightblue(tmp_path / "b.txt", *after)
    examined = [type_check.examine(each, Options()) for each in (old, new)]
    versions = Versions(old, new, pair(old, new))
    assert type_check.compare(versions, *examined, Options()).favours == favours


def test_other_formats_are_told_that_no_type_check_ran(tmp_path):
    auto = read(write(tmp_path / "a.auto", "ID=1\n(<L NP NNP NNP Kim NP>)\n"))
    with pytest.raises(NotApplicableError, match="No type check ran"):
        type_check.examine(auto, Options())


def test_current_syntax(data):
    (found,) = read_derivations(data / "ccg/lightblue/current-syntax.txt")
    assert dts.check(found.term, found.signature).reason == "unknown constant `基本~理念`"
    declared = f"{found.signature}, 基本~理念:(x0:entity)→ (x1:entity)→ type"
    assert dts.check(found.term, declared) == dts.TypeCheck("passed", "", 1)


def test_older_syntax(data):
    (found,) = read_derivations(data / "ccg/lightblue/older-syntax.txt")
    assert dts.check(found.term, found.signature).status == "passed"
    assert dts.check(found.term, found.signature, predeclared="").status == "failed"
    start, _, arguments = found.term.removesuffix("))").rpartition("(")
    reversed_term = f"{start}({','.join(arguments.split(',')[::-1])}))"
    assert "has type `evt`, not `entity`" in dts.check(reversed_term, found.signature).reason
