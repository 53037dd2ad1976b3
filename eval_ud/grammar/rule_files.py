"""Reads L'AMBRE's three rule-file formats, and writes the newest."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from eval_ud.errors import InputError
from eval_ud.files import read_text
from eval_ud.grammar.census import Census
from eval_ud.grammar.extraction import extract
from eval_ud.grammar.rules import ANY_LANGUAGE, GOVERNED, SIDES, Pattern, Rules, Side, Unit
from eval_ud.treebank import read

RULE_SET = "pratapa-etal-2021"  # It also stands for the version of the format.

_FREE = "-"
_BLOCK = re.compile(r"#\s*lang\s*:\s*(\S+)")
_PATTERN = re.compile(r"(.+)-([^-]+)-([^-]+)")
_FEATURE = re.compile(r"([^|,;=]+)(?:\|[\d.]+\|\d+)?")
# A pattern in one of the first four fields, on a line that does not start with a word's id.
_RULE_LINE = re.compile(r'[ \t"]*(?!\d)(?:\S+[ \t]+){0,3}\S+-[A-Z_]+-[A-Z_]+"?(?:\s|$)')


def format_rules(rules: Rules) -> str:
    """The text of a rule file."""
    rows = sorted(["agreement", str(u.pattern), u.feature] for u in rules.units if u.side == "both")
    sides: defaultdict[tuple[Pattern, str], dict[Side, str]] = defaultdict(dict)
    for unit in rules.units:
        if unit.side != "both":
            sides[unit.pattern, unit.feature][unit.side] = ";".join(unit.allowed)
    rows += [
        ["argstruct", str(pattern), feature, *(values.get(side, _FREE) for side in SIDES)]
        for (pattern, feature), values in sides.items()
    ]
    return "".join("\t".join([rules.language, RULE_SET, *row]) + "\n" for row in rows)


def read_rules(
    paths: Sequence[Path], language: str | None = None, likely: str | None = None
) -> Rules:
    """The files' rules for one language, merged.

    `language` must be among theirs. Without it, files with several languages give the `likely` one.
    """
    found = [each for path in paths for each in _read(path)]
    names = ", ".join(map(str, paths))
    if not found:
        raise InputError(names, None, "holds no rule.")
    languages = sorted({code for code, _ in found} - {ANY_LANGUAGE})
    chosen = language or (languages[0] if len(languages) == 1 else likely)
    if languages and chosen not in languages:
        cause = f"has rules for {', '.join(languages)}" + (f", not {chosen}" if chosen else "")
        raise InputError(names, None, f"{cause}. Choose with --language.")
    units = (unit for code, unit in found if code in (chosen, ANY_LANGUAGE))
    return Rules.merged(units, chosen or ANY_LANGUAGE)


def load_rules(
    places: Sequence[str | PathLike[str]], language: str | None = None, likely: str | None = None
) -> Rules:
    """The rules of rule files, or those extracted from a treebank, whichever `places` name."""
    paths = [Path(place).expanduser() for place in places]
    if any(map(_is_rule_file, paths)):
        return read_rules(paths, language, likely)
    treebank = read(list(places))
    return extract(Census.of(treebank.sentences), language or treebank.language or likely).rules


def _is_rule_file(path: Path) -> bool:
    if not path.is_file():
        return False
    lines = (line for line in read_text(path).split("\n") if line.strip()[:1] not in ("", "#"))
    first = next(lines, "")[:500]
    return not first or RULE_SET in first or "chaudhary" in first or bool(_RULE_LINE.match(first))


def _read(path: Path) -> Iterator[tuple[str, Unit]]:
    block = None
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if opened := _BLOCK.match(line):
            block = opened[1]
        elif line and not line.startswith("#"):
            fields = [field.strip(' "') for field in line.split("\t" if "\t" in line else None)]
            try:
                language, units = _parse(fields, block)
            except ValueError as error:
                raise InputError(path, number, str(error)) from error
            yield from ((language, unit) for unit in units)


def _parse(fields: list[str], block: str | None) -> tuple[str, list[Unit]]:
    """A line's language and units. Raises `ValueError` with the cause."""
    match fields:
        case [_, "chaudhary-etal-2021" as name, *_]:
            raise ValueError(f"the rule set {name} is not supported. Use {RULE_SET}.")
        case [language, "pratapa-etal-2021", "agreement", pattern, feature]:
            return language, [_agreement(pattern, feature)]
        case [language, "pratapa-etal-2021", "argstruct", pattern, feature, dependent, head]:
            return language, _government(pattern, feature, dependent, head)
        case [_, "pratapa-etal-2021", *_]:
            raise ValueError(
                "expected `agreement` with 5 tab-separated fields or `argstruct` with 7, "
                f"found {' '.join(fields[2:3])[:40]!r} with {len(fields)}."
            )
        case [_, name, "agreement" | "argstruct", *_]:
            raise ValueError(f"unknown rule set {name[:40]!r}. Expected {RULE_SET}.")
        case [language, pattern, feature, dependent, head] if _PATTERN.fullmatch(pattern):
            return language, _government(pattern, feature, dependent, head)
        case [pattern, *features] if features and _PATTERN.fullmatch(pattern):
            if block is None:
                raise ValueError("no `# lang:xx` line above this rule gives its language.")
            return block, [_agreement(pattern, feature) for feature in features]
    raise ValueError(
        f"not a rule. Expected tab-separated fields such as: de {RULE_SET} agreement "
        "det-DET-NOUN Case"
    )


def _pattern(field: str) -> Pattern:
    if not (parts := _PATTERN.fullmatch(field)):
        raise ValueError(f"expected a pattern such as det-DET-NOUN, found {field[:40]!r}.")
    return Pattern(*parts.groups())


def _agreement(pattern: str, field: str) -> Unit:
    if not (feature := _FEATURE.fullmatch(field)):
        raise ValueError(f"expected a feature, as Case or Case|0.99|120, found {field[:40]!r}.")
    return Unit(_pattern(pattern), feature[1])


def _government(pattern: str, feature: str, *fields: str) -> list[Unit]:
    if feature not in GOVERNED:
        raise ValueError(f"expected {' or '.join(GOVERNED)}, found {feature[:40]!r}.")
    return [
        Unit(_pattern(pattern), feature, side, _values(field))
        for side, field in zip(SIDES, fields, strict=True)
        if field != _FREE
    ]


def _values(field: str) -> tuple[str, ...]:
    sets = [sorted(map(str.strip, each.split(","))) for each in field.split(";")]
    if not all(map(all, sets)):
        raise ValueError(f"expected values such as Acc;Nom, or {_FREE}, found {field[:40]!r}.")
    return tuple(map(",".join, sets))
