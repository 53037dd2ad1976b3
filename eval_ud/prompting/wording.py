"""Plain English for tags, features, relations and language codes, from `wording.toml`.

What the tables lack is printed as it is, so that different annotation never reads alike.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from eval_ud.treebank.sentence import Features


def describe_pos(upos: str) -> str:
    """The part of speech with its article: "a noun"."""
    return _table("pos").get(upos, f"a word tagged {upos}")


def describe_features(feats: Features) -> list[str]:
    """One phrase for each feature, in order: ["dative case", "plural possessor"]."""
    return [_describe_feature(name, value) for name, value in feats]


def describe_relation(deprel: str) -> str:
    """A noun phrase that completes "It is … of word 3": "the subject"."""
    relations = _table("relations")
    universal = relations.get(deprel.partition(":")[0], "a dependent")
    return relations.get(deprel, f"{universal} ({deprel})")


def language_name(code: str) -> str | None:
    """The English name for a language code of UD; None for an unknown code."""
    return _table("languages").get(code)


def _describe_feature(name: str, value: str) -> str:
    if not value:
        # The prefix keeps a positional feature such as `plural` apart from `Number=Plur`.
        return f"tagged {name}"
    feature, bracket, layer = name.partition("[")
    wording = dict(_table("features", feature))
    pattern = wording.pop("pattern", "{}")
    values = value.split(",")
    if not wording.keys() >= set(values) or bool(bracket) != layer.endswith("]"):
        return f"{name}={value}"
    phrase = pattern.format(" or ".join(wording[each] for each in values))
    return f"{phrase} {_table('layers').get(layer[:-1], bracket + layer)}" if layer else phrase


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(files("eval_ud.templates").joinpath("wording.toml").read_text("utf-8"))


def _table(*path: str) -> dict[str, str]:
    table = _tables()
    for name in path:
        table = table.get(name, {})
    return table
