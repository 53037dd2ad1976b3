"""Prints what `--dry-run` found."""

import math
from collections.abc import Sequence

from eval_ud.cli.output import print_json, print_text
from eval_ud.errors import EvalUDError
from eval_ud.planning import Requests, estimate


def print_estimate(plan: Sequence[Requests], price: str | None, as_json: bool) -> None:
    found = estimate(plan, _prices(price) if price else None)
    if as_json:
        print_json(found)
    elif not found["requests"]:
        print_text("No request would be made.")
    else:
        cost = found["cost"]
        print_text(
            f"{found['requests']:,} distinct prompts, of which {found['cached']:,} "
            f"({found['cached_share']:.0%}) are cached and {found['to_ask']:,} would be asked.\n"
            f"About {found['input_tokens']:,} tokens in and {found['output_tokens']:,} out, "
            "without any reasoning.\n"
            + ("For the cost, add --price IN,OUT." if cost is None else f"Cost: about {cost:,.4f}.")
        )


def _prices(text: str) -> tuple[float, float]:
    try:
        prices = [float(part) for part in text.split(",")]
    except ValueError:
        prices = []
    if len(prices) not in (1, 2) or not all(0 <= price < math.inf for price in prices):
        raise EvalUDError("--price takes the price of a million tokens in and out, such as 2.5,10.")
    return prices[0], prices[-1]
