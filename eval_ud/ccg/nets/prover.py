"""An exact prover for the product-free Lambek calculus.

It searches focused sequent proofs, which match the valid linkages one to one. Planar linkages
multiply far faster than proofs, so it never lists them.
"""

from eval_ud.ccg.nets.forest import DONE, IMPOSSIBLE, Forest, UndecidedError, Way
from eval_ud.ccg.nets.frames import Frame, Part

_Parts = tuple[Part, ...]


def prove(frame: Frame, *, empty_antecedents: bool = False) -> Forest:
    """Every valid linkage: one for each reading. Raises `UndecidedError` at the forest's limits."""
    forest = Forest(len(frame.names))
    memo: dict[tuple[_Parts, Part], int] = {}

    # Both functions are called only where the atoms balance.
    def derive(given: _Parts, goal: Part) -> int:
        if not given and not empty_antecedents:
            return IMPOSSIBLE
        if (known := memo.get(key := (given, goal))) is not None:
            return known
        given = goal.left[::-1] + given + goal.right
        ways: list[Way] = []
        name, passed = goal.name, 0
        for place, part in enumerate(given):
            if (
                passed == part.left_balance
                and part.name == name
                and (left := feed(given[:place], part.left, True))
                and (right := feed(given[place + 1 :], part.right, False))
            ):
                ways.append(((goal.head, part.head), left, right))
            passed += part.balance
        memo[key] = entry = forest.add(ways)
        return entry

    splits: dict[tuple[_Parts, _Parts], int] = {}

    def feed(given: _Parts, arguments: _Parts, leftwards: bool) -> int:
        """Share out all that lies on one side of a functor among its arguments on that side."""
        if not arguments:
            return IMPOSSIBLE if given else DONE
        if len(arguments) == 1:
            return derive(given, arguments[0])
        if (known := splits.get(key := (given, arguments))) is not None:
            return known
        ways: list[Way] = []
        outermost, taken = arguments[0], 0
        for size in range(len(given) + 1):
            if size:
                taken += given[-size if leftwards else size - 1].balance
            if taken == outermost.balance:
                cut = len(given) - size if leftwards else size
                near, far = (given[cut:], given[:cut]) if leftwards else (given[:cut], given[cut:])
                if (one := derive(near, outermost)) and (
                    others := feed(far, arguments[1:], leftwards)
                ):
                    ways.append((None, one, others))
        splits[key] = entry = forest.add(ways)
        return entry

    if sum(word.balance for word in frame.words) == frame.goal.balance:
        try:
            forest.root = derive(frame.words, frame.goal)
        except RecursionError:
            raise UndecidedError("the proof is nested too deeply") from None
    return forest
