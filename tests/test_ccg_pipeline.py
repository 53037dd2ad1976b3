"""CCG treebanks go through the same commands as UD ones."""

import json
import re

import pytest

import eval_ud
from eval_ud.errors import EvalUDError
from eval_ud.planning import plan_comparison
from tests.helpers import write
from tests.server import completion, prompt_of

OLD, NEW = (eval_ud.SAMPLE / "ccg" / name for name in ("old", "new"))
TREE = "(<T S 1 2> (<L NP NNP NNP Kim NP>) (<L S\\NP VBZ VBZ naps S\\NP>) )"


@pytest.mark.parametrize(
    ("old", "new"), [("jigg", "jigg"), ("curly", "curly"), ("jigg", "curly"), ("curly", "jigg")]
)
def test_the_marked_jsem_trees_beat_the_first_best_in_any_format(data, old, new):
    folder = data / "ccg"
    versions = folder / f"jsem-{old}" / "first-best", folder / f"jsem-{new}" / "gold"
    result = eval_ud.compare(*versions, reference=folder / "abc")
    alignment = result["checks"]["alignment"]
    assert (alignment["old"], alignment["new"]) == pytest.approx((51.80, 56.70), abs=0.05)
    assert result.validity == "new"


def test_the_same_trees_in_two_formats_tie_on_every_check(data):
    result = eval_ud.compare(data / "ccg" / "fracas-auto", data / "ccg" / "fracas-candc")
    ran = [check for check in result["checks"].values() if check["status"] == "ran"]
    assert len(ran) >= 3
    assert all(each["old"] == each["new"] and each["favours"] in ("tie", None) for each in ran)
    assert (result.verdict, result.validity) == ("tie", "tie")


def test_categories_help_to_order_words(data):
    table = eval_ud.ablate(data / "ccg" / "ccgweb" / "gold").table.set_index("dropped")
    assert table.worth["ccg"] >= 10


def test_categories_are_verbalized_beside_lemmas(data):
    found = next(eval_ud.prompts(data / "ccg" / "fracas-candc"))["prompt"]
    assert re.search(r'with the lemma "\w+": category NP/N \(takes a noun on its right', found)


def test_without_lemmas_the_words_are_shuffled_and_lose_their_capitals(tmp_path):
    [found] = eval_ud.prompts(write(tmp_path / "a.auto", f"ID=first\n{TREE}\n"))
    assert found["prompt"].split("\n")[2:] == [
        '1. "naps" is a word tagged VBZ: category S\\NP '
        "(takes a noun phrase on its left, and gives a sentence).",
        '2. "kim" is a word tagged NNP: category NP (a noun phrase).',
        "Sentence:",
    ]


def test_a_prompt_that_needs_lemmas_is_refused_without_them():
    with pytest.raises(EvalUDError, match="--prompt shuffled"):
        eval_ud.prompts(NEW, prompt="sentence")


def listed(prompt):
    return re.findall(r'^\d+\. "(.*?)" is', prompt.rpartition("\n\n")[2], re.MULTILINE)


def test_a_language_model_gets_one_order_for_both_versions_and_is_scored_without_case(server):
    [(_, prompts)] = plan_comparison(OLD, NEW, sample=10, **server.options)
    orders = [listed(prompt.text) for prompt in prompts]
    assert orders[::2] == orders[1::2]
    server.respond = lambda request: completion(" ".join(listed(prompt_of(request))).upper())
    metrics = eval_ud.compare(OLD, NEW, sample=10, **server.options)["metrics"]
    assert 0 < metrics["token"]["new"] == metrics["copy"]["new"] < 100


def test_the_ccg_demo_favours_the_new_version(cli):
    found = json.loads(cli("demo", "--ccg", "--json")[1])
    assert (found["verdict"], found["validity"]) == ("new", "new")


def test_other_brackets_over_the_same_categories_are_a_change(data):
    folder = data / "ccg" / "jsem-curly"
    result = eval_ud.compare(folder / "first-best", folder / "gold", checks="none")
    assert (result["pairing"]["changed"], result["pairing"]["changes"]["derivation"]) == (77, 14)
    same = eval_ud.compare(folder / "gold", data / "ccg" / "jsem-jigg" / "gold", checks="none")
    assert same["pairing"]["changed"] == 0
