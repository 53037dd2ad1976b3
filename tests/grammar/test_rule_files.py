import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval_ud.errors import InputError
from eval_ud.grammar import Pattern, Rules, Unit, format_rules, load_rules, read_rules
from tests.helpers import write

CURRENT = (
    "de\tpratapa-etal-2021\tagreement\tdet:poss-DET-NOUN\tCase\n"
    "de\tpratapa-etal-2021\tagreement\tdet:poss-DET-NOUN\tNumber\n"
    "de\tpratapa-etal-2021\targstruct\tcomp-x-PRON-VERB\tCase\tAcc,Dat;Gen\t-\n"
)


@pytest.mark.parametrize(
    "texts",
    [
        pytest.param([CURRENT], id="current"),
        pytest.param([CURRENT, CURRENT], id="twice"),
        pytest.param(["\ufeff# mine\n" + CURRENT.replace("\n", "\t\r\n\r\n")], id="edited"),
        pytest.param([CURRENT.replace("\t", "  ")], id="spaces"),
        pytest.param([CURRENT.replace("Acc,Dat;Gen", '"Acc,Dat;Gen"')], id="quoted"),
        pytest.param(
            [
                "# lang:de\ndet:poss-DET-NOUN\tNumber|0.99|120\tCase\n\n# lang:ru\na-X-X\tCase\n",
                "ru\ta-X-X\tCase\tNom\t-\nde\tcomp-x-PRON-VERB\tCase\tDat,Acc;Gen\t-\n",
            ],
            id="older-formats",
        ),
    ],
)
def test_every_format_gives_the_same_rules(tmp_path, texts):
    paths = [write(tmp_path / str(number), text) for number, text in enumerate(texts)]
    rules = load_rules(paths, "de")
    assert format_rules(rules) == CURRENT
    assert rules.units[-1].pattern == Pattern("comp-x", "PRON", "VERB")


def test_the_language_is_chosen_only_where_there_is_a_choice(tmp_path):
    german = write(tmp_path / "de", CURRENT)
    both = [german, write(tmp_path / "ru", "ru\ta-X-X\tCase\tNom\t-\n")]
    assert read_rules([german], likely="ru").language == "de"
    assert read_rules(both, likely="ru").sizes == (0, 1)
    with pytest.raises(InputError, match=r"has rules for de, ru\. Choose with --language"):
        read_rules(both)
    with pytest.raises(InputError, match="has rules for de, not ru"):
        read_rules([german], "ru")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("de chaudhary-etal-2021 agreement Case", "chaudhary-etal-2021 is not supported"),
        ("de other agreement det-DET-NOUN Case", "unknown rule set 'other'"),
        ("de pratapa-etal-2021 argstruct obj-PRON-VERB Case Acc", "found 'argstruct' with 6"),
        ("de pratapa-etal-2021 agreement det Case", "expected a pattern"),
        ("de pratapa-etal-2021 agreement det-DET-NOUN Case=Nom", "expected a feature"),
        ("de obj-PRON-VERB Mood Ind -", "expected Case or VerbForm"),
        ("de obj-PRON-VERB Case Acc; -", "expected values"),
        ("det-DET-NOUN Case", "# lang:xx"),
        ("hello", "not a rule"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(tmp_path, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load_rules([write(tmp_path / "rules", CURRENT, line.replace(" ", "\t"))])
    assert caught.value.line == 4


def test_an_empty_file_is_no_rule_set(tmp_path):
    with pytest.raises(InputError, match="holds no rule"):
        load_rules([write(tmp_path / "rules", "# nothing yet\n")])


PATTERNS = st.builds(
    Pattern, st.text("a-:@", min_size=1), st.just("X"), st.sampled_from(["_", "Y"])
)
VALUES = st.lists(st.sampled_from(["Acc", "Acc,Nom", "Gen"]), min_size=1).map(tuple)
SIDES = st.sampled_from(["dependent", "head"])
UNITS = st.builds(
    Unit, PATTERNS, st.just("Number[psor]"), st.just("both"), st.just(())
) | st.builds(Unit, PATTERNS, st.sampled_from(["Case", "VerbForm"]), SIDES, VALUES)


@given(st.lists(UNITS, min_size=1))
def test_what_is_written_is_read_back(tmp_path_factory, units):
    rules = Rules.merged(units)
    path = write(tmp_path_factory.getbasetemp() / "rules", format_rules(rules))
    assert sorted(load_rules([path]).units) == sorted(rules.units)
