"""`grammar rules` and `grammar score`, and the group that holds them."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eval_ud.cli import grammar_evaluation, grammar_parser
from eval_ud.cli.grammar_options import Language, Layout, ParserFile, RuleFiles, TextLayout
from eval_ud.cli.options import AsJson, Force, OneVersion, OutFile, SkipErrors
from eval_ud.cli.output import print_blocks, print_json
from eval_ud.report.blocks import Paragraph, bullets, cell, table
from eval_ud.saving import Saver

if TYPE_CHECKING:
    from eval_ud.grammar import Violation

app = typer.Typer(
    no_args_is_help=True, help="Learn agreement, case and verb-form rules, and score text by them."
)


@app.command()
def rules(
    treebank: OneVersion,
    out: OutFile,
    language: Language = None,
    agreement: Annotated[
        float, typer.Option(metavar="SHARE", help="A candidate agrees more often than this.")
    ] = 0.9,
    min_edges: Annotated[
        int | None,
        typer.Option(metavar="N", help="It has more edges than this: 5 to 50, by treebank size."),
    ] = None,
    coverage: Annotated[
        float, typer.Option(metavar="SHARE", help="Keep the commonest candidates up to this share.")
    ] = 0.8,
    min_count: Annotated[
        int | None,
        typer.Option(metavar="N", help="Edges for a case or verb-form rule: 100; 500 for cs, ru."),
    ] = None,
    divergence: Annotated[
        float, typer.Option(metavar="KL", help="How far its values must be from the usual ones.")
    ] = 0.9,
    min_share: Annotated[
        float, typer.Option(metavar="SHARE", help="The least share of a value that it allows.")
    ] = 0.1,
    force: Force = False,
    skip_errors: SkipErrors = False,
    as_json: AsJson = False,
) -> None:
    """Extract the rules that a treebank follows, and write them to a file."""
    from eval_ud.grammar import Census, Thresholds, extract, format_rules
    from eval_ud.treebank import read

    thresholds = Thresholds(
        agreement=agreement,
        min_edges=min_edges,
        coverage=coverage,
        min_count=min_count,
        divergence=divergence,
        min_share=min_share,
    )
    source = read(treebank, skip_errors=skip_errors)
    found = extract(Census.of(source.sentences), language or source.language, thresholds)
    Saver(force, *source.files.values()).save({out: format_rules(found.rules)})
    agreeing = [
        {"rule": unit.name, "edges": edges, "rate": rate, "by_chance": chance}
        for unit, edges, rate, chance in found.agreement
    ]
    governed = [
        {"rule": unit.name, "allowed": ";".join(unit.allowed), "edges": edges, "divergence": kl}
        for unit, edges, kl in found.government
    ]
    notes = [] if found.rules.units else ["Rules need trees, features and enough sentences."]
    if as_json:
        head = {"file": str(out), "language": found.language, "candidates": len(found.candidates)}
        print_json(head | {"agreement": agreeing, "argstruct": governed, "notes": notes})
        return
    print_blocks(
        [
            Paragraph(f"Wrote {found.rules.describe()} to {out}.", "headline"),
            *table(f"Agreement, of {len(found.candidates)} candidates", agreeing),
            *table("Argument structure", governed),
            *bullets("Notes", notes),
        ]
    )


@app.command()
def score(
    source: Annotated[str, typer.Argument(metavar="INPUT", help="A treebank, or raw text.")],
    rule_files: RuleFiles,
    language: Language = None,
    parser: ParserFile = None,
    layout: TextLayout = Layout.LINES,
    compat: Annotated[
        bool, typer.Option("--compat", help="Add the original's score, which credits gaps.")
    ] = False,
    by_sentence: Annotated[bool, typer.Option("--sentences", help="Score each sentence.")] = False,
    show: Annotated[
        int, typer.Option(metavar="N", min=0, help="Violations to print. JSON has them all.")
    ] = 20,
    skip_errors: SkipErrors = False,
    as_json: AsJson = False,
) -> None:
    """Say how often the rules hold, and list the violations."""
    from eval_ud.grammar import Census, Scoring, Tally, load_rules
    from eval_ud.grammar.raw.inputs import read_input
    from eval_ud.grammar.raw.parser import Parser

    def figures(tally: Tally) -> dict[str, Any]:
        return tally.as_json() | ({"compat": tally.compat} if compat else {})

    sentences, named = read_input(source, Parser(parser) if parser else None, layout, skip_errors)
    scoring = Scoring(Census.of(sentences), load_rules(rule_files, language, named))
    tally, violations = scoring.tally(), scoring.violations(sentences)
    notes = list(scoring.warnings(language or named))
    each = [
        {"sent_id": sentence.name, **figures(scoring.tally([number]))}
        for number, sentence in enumerate(sentences if by_sentence else ())
    ]
    applying, total = sum(scoring.applying().sizes), sum(scoring.rules.sizes)
    if as_json:
        print_json(
            figures(tally)
            | {"rules": total, "rules_applying": applying, "notes": notes}
            | {"by_kind": tally.kind_rows(), "by_rule": tally.unit_rows()}
            | {"findings": [_finding(violation) for violation in violations]}
            | ({"sentences": each} if by_sentence else {})
        )
        return
    findings = [violation.finding() for violation in violations[:show]]
    headline = "No score" if tally.score is None else f"Well-formedness {cell(tally.score)}"
    print_blocks(
        [
            Paragraph(
                f"{headline}: {tally.total.describe()}. {applying} of {total} rules apply."
                + (f" Compat {cell(tally.compat)}." if compat else ""),
                "headline",
            ),
            *table("By kind", tally.kind_rows()),
            *table("By rule", tally.unit_rows()),
            *table("By sentence", each),
            *bullets(
                f"Violations ({len(findings):,} of {len(violations):,})",
                [f"{found.file}:{found.line}: {found.message}" for found in findings],
            ),
            *bullets("Notes", notes),
        ]
    )


def _finding(violation: "Violation") -> dict[str, Any]:
    ends = {"dependent": violation.dependent, "head": violation.head}
    return asdict(violation.finding()) | {
        end: {"id": word.id, "form": word.form, "value": violation.value(word)}
        for end, word in ends.items()
    }


for command in (
    grammar_parser.train,
    grammar_parser.parse,
    grammar_parser.noise,
    grammar_parser.accuracy,
    grammar_evaluation.errors,
    grammar_evaluation.systems,
):
    app.command()(command)
