"""`grammar errors` and `grammar systems`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eval_ud.cli.grammar_options import Language, Layout, ParserFile, RuleFiles, TextLayout
from eval_ud.cli.options import AsJson
from eval_ud.cli.output import print_blocks, print_json
from eval_ud.errors import EvalUDError
from eval_ud.report.blocks import Block, Table, bullets, cell, table

if TYPE_CHECKING:
    from eval_ud.grammar.raw.identification import LearnerCorpus


def errors(
    corpus: Annotated[
        str, typer.Argument(metavar="CORPUS", help="An M2 file, or CoNLL-U with VALICO's # err.")
    ],
    rule_files: RuleFiles,
    language: Language = None,
    parser: ParserFile = None,
    parsed: Annotated[
        str | None, typer.Option(metavar="FILE", help="For M2: its sentences, already in CoNLL-U.")
    ] = None,
    types: Annotated[
        str | None,
        typer.Option(metavar="REGEX", help="The error types that count. By default, inflection."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure how well violations find the errors marked in a learner corpus."""
    from eval_ud.grammar import load_rules
    from eval_ud.grammar.raw.identification import identify

    rules = load_rules(rule_files, language)
    learner = _learner_corpus(corpus, parser, parsed, types)
    found = identify(learner, rules)
    notes = [
        *found.warnings,
        *(
            f"Skipped {s.file}:{s.line}: `# err` does not spell its tokens."
            for s in learner.skipped
        ),
    ]
    edges, sentences = found.edges.as_json(), found.sentences.as_json()
    if as_json:
        rest = {"by_sentence": sentences, "by_type": found.by_type, "by_rule": found.by_rule}
        print_json(edges | rest | {"skipped": len(learner.skipped), "notes": notes})
        return
    print_blocks(
        [
            *table("Errors found", [{"by": "edge", **edges}, {"by": "sentence", **sentences}]),
            *table("By error type", found.by_type),
            *table("By rule", found.by_rule),
            *bullets("Notes", notes),
        ]
    )


def _learner_corpus(
    corpus: str, parser: Path | None, parsed: str | None, types: str | None
) -> "LearnerCorpus":
    from eval_ud.grammar.raw import m2, valico
    from eval_ud.grammar.raw.parser import Parser
    from eval_ud.treebank import read

    if m2.is_m2(Path(corpus)):
        blocks = m2.read_m2(Path(corpus), types or m2.INFLECTION)
        if parser and not parsed:
            return m2.parsed_by(blocks, Parser(parser))
        if parsed and not parser:
            return m2.with_trees(blocks, read(parsed).sentences)
        raise EvalUDError("M2 has no trees. Give either --parser or --parsed.")
    if parsed:
        raise EvalUDError(f"--parsed goes with an M2 file, and {corpus} is none.")
    gold = valico.read_valico(read(corpus), types or valico.INFLECTION)
    return replace(gold, sentences=Parser(parser).annotate(gold.sentences)) if parser else gold


def systems(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Text or CoNLL-U, a file per system.")
    ],
    rule_files: RuleFiles,
    language: Language = None,
    parser: ParserFile = None,
    layout: TextLayout = Layout.LINES,
    human: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of system, score and maybe group.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rank systems by well-formedness, rule by rule, and correlate it with human scores."""
    from eval_ud.grammar import load_rules
    from eval_ud.grammar.raw.human import read_human_scores
    from eval_ud.grammar.raw.parser import Parser
    from eval_ud.grammar.raw.systems import compare_systems

    rules, scores = load_rules(rule_files, language), read_human_scores(human) if human else None
    report = compare_systems(files, rules, Parser(parser) if parser else None, layout, scores)
    if as_json:
        print_json(report)
        return
    columns = ["rule", *(row["system"] for row in report["systems"])]
    rates = [
        [rule, *(f"{cell(each['rate'])} ({each['checked']:,})" for each in by_system.values())]
        for rule, by_system in report["by_rule"].items()
    ]
    print_blocks(
        [
            *table("By system", report["systems"]),
            Table("By rule: rate (checked)", columns, rates),
            *(_human_blocks(report) if human else []),
            *bullets("Notes", report["notes"]),
        ]
    )


def _human_blocks(report: dict[str, Any]) -> list[Block]:
    groups = report["groups"]
    figures = [{key: each[key] for key in ("group", "n", "pearson", "spearman")} for each in groups]
    means = [[rule, *(g["mean_rates"].get(rule) for g in groups)] for rule in report["by_rule"]]
    unmatched = [f"{name} has no file." for each in groups for name in each["unmatched"]]
    unmatched += [f"{name} has no human score." for name in report["without_human_score"]]
    return [
        *table("Correlation with human scores", figures),
        Table("Mean rate", ["rule", *(each["group"] or "all" for each in groups)], means),
        *bullets("Unmatched", list(dict.fromkeys(unmatched))),
    ]
