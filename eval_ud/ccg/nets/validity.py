"""The conditions under which a linkage is a proof (Fowler's term graphs)."""

from eval_ud.ccg.nets.frames import Frame, Linkage

CONDITIONS = {
    "T1": "two links cross",
    "T2": "the regular edges have a cycle",
    "T3": "a hypothesis is used outside its scope",
    "T4": "an antecedent is empty",
}


def violations(frame: Frame, linkage: Linkage, *, empty_antecedents: bool = False) -> list[str]:
    """The `CONDITIONS` that a complete linkage fails. T4 is tested only if T2 and T3 hold."""
    parents = {child: parent for parent, child in (*frame.regular, *linkage)}
    failed = {"T1": _crosses(linkage), "T2": _has_cycle(parents)}
    scopes = [_path(parents, target, source) for source, target in frame.lambek]
    failed["T3"] = None in scopes
    if frame.lambek and not (empty_antecedents or failed["T2"] or failed["T3"]):
        # An atom has an antecedent if a word lies below it, or a hypothesis made above it.
        fed = {atom for scope in scopes for atom in scope or ()}
        for word in frame.words:
            above = {atom := word.head}
            while atom in parents:
                above.add(atom := parents[atom])
            fed |= above
        failed["T4"] = any(source not in fed for source, _ in frame.lambek)
    return [condition for condition, fails in failed.items() if fails]


def _crosses(linkage: Linkage) -> bool:
    partners = [0] * (2 * len(linkage))
    for one, other in linkage:
        partners[one], partners[other] = other, one
    awaited = []
    for atom, partner in enumerate(partners):
        if partner > atom:
            awaited.append(partner)
        elif awaited.pop() != atom:
            return True
    return False


def _has_cycle(parents: dict[int, int]) -> bool:
    reached_from: dict[int, int] = {}
    for start in parents:
        atom = start
        while atom in parents and atom not in reached_from:
            reached_from[atom] = start
            atom = parents[atom]
            if reached_from.get(atom) == start:
                return True
    return False


def _path(parents: dict[int, int], atom: int, ancestor: int) -> set[int] | None:
    """The atoms from `atom` up to just below `ancestor`; None if that is not above it."""
    path = set()
    while atom != ancestor:
        if atom in path or atom not in parents:
            return None
        path.add(atom)
        atom = parents[atom]
    return path
