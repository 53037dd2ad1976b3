"""`prompts`."""

from itertools import islice
from typing import Annotated, Any

import typer

import eval_ud
from eval_ud.cli import options as shared
from eval_ud.cli.options import AsJson, OneVersion, with_options
from eval_ud.cli.output import print_json, print_raw


@with_options(shared.PROMPT, shared.SHOWING, shared.READING)
def prompts(
    treebank: OneVersion,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Print only N.")] = None,
    as_json: AsJson = False,
    **options: Any,
) -> None:
    """Print exactly what a model would see."""
    found = islice(eval_ud.prompts(treebank, **options), limit)
    if as_json:
        print_json({"prompts": list(found)})
        return
    for each in found:
        choices = f"\n--- choices: {' | '.join(each['choices'])}" if each["choices"] else ""
        print_raw(f"=== {each['sent_id']}\n{each['prompt']}{choices}\n\n")
