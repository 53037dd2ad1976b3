"""`grammar rules` and `grammar score`."""

from pathlib import Path

import pytest

from eval_ud.errors import EvalUDError
from tests.helpers import block, write


@pytest.mark.parametrize(
    ("folder", "code", "figures"),
    [("German", "de", (0.976897, 8324, 122)), ("Russian", "ru", (0.975581, 5900, 112))],
)
def test_rules_from_dev_score_test(data, grammar, folder, code, figures):
    files = data / f"ud/{folder}-GSD/r2.16"
    grammar("rules", files / f"{code}_gsd-ud-dev.conllu", "--out", "rules")
    expected = data / f"wellformedness/published-rules/expected/{code}_gsd-ud-dev.rules.txt"
    assert Path("rules").read_bytes() == expected.read_bytes()
    result = grammar("score", files / f"{code}_gsd-ud-test.conllu", "--rules", "rules", "--json")
    assert (result["score"], result["checked"], result["violations"]) == pytest.approx(
        figures, abs=1e-6
    )


def test_a_violation_is_shown_with_its_words_and_markup_stays_text(grammar, tmp_path):
    rules = write(tmp_path / "rules", "# lang:de\ndet-DET-NOUN\tCase\tGender\n")
    rows = "1 [red]\x1b a DET _ Case=Acc 2 det", "2 b b NOUN _ Case=Nom 0 root"
    command = "score", write(tmp_path / "t.conllu", block(*rows, sent_id="s")), "--rules", rules
    result = grammar(*command, "--compat", "--sentences", "--json")
    assert result["sentences"] == [
        {"sent_id": "s", "score": 0, "compat": 0.5, "applicable": 2, "checked": 1, "violations": 1}
    ]
    (finding,) = result["findings"]
    assert finding["head"] == {"id": 2, "form": "b", "value": "Nom"}
    assert finding["kind"] == "agreement:det-DET-NOUN:Case"
    assert r"t.conllu:2: “[red]\x1b” has Case=Acc" in grammar(*command)


def test_only_force_replaces_a_different_file(grammar, sample, tmp_path):
    command = "rules", sample / "new", "--out", write(tmp_path / "rules", "my edits")
    with pytest.raises(EvalUDError, match="--force"):
        grammar(*command)
    assert command[-1].read_text() == "my edits"
    assert "by chance" in grammar(*command, "--force")
    assert "Wrote" in grammar(*command)
