"""Builds a derivation from a dependency tree and the role of each word in it."""

from collections.abc import Mapping, Sequence

from eval_ud.ccg.categories import (
    BACKWARD,
    FORWARD,
    MAX_ATOMS,
    Category,
    Functor,
    is_modifier,
    matches,
    size,
    strip_features,
)
from eval_ud.ccg.derivation import Leaf, Node, Tree
from eval_ud.ccg.projection.chart import MAX_DEGREE
from eval_ud.ccg.projection.outcome import Failure, ProjectionError
from eval_ud.ccg.projection.roles import Role, deepest_first, is_punctuation


def build(forms: Sequence[str], roles: Mapping[int, Role]) -> Tree:
    """A valid derivation, given a role for every word and one root."""
    dependents = _projective(roles)

    def phrase(word: int, category: Category, changed: Category | None, taken: list[int]) -> Tree:
        """The word with the dependents in `taken`, of which the last to combine comes off first."""
        if size(category) >= MAX_ATOMS:  # Modifiers of modifiers double in size.
            raise ProjectionError(Failure.TOO_LONG)
        outermost = [each for each in taken[-1:] if each > word]
        outermost += [each for each in taken[:1] if each < word]
        if changed and changed != category:
            outermost = [each for each in outermost if fits(each, category)]
            if not outermost:
                return Node(category, (phrase(word, changed, None, taken),))
        if not outermost:
            return Leaf(category, forms[word])
        last = max(outermost, key=lambda each: lateness(each, word, category))
        role, rest = roles[last], [each for each in taken if each != last]
        slash, facing = (FORWARD, BACKWARD) if last > word else (BACKWARD, FORWARD)
        if role.modifies:
            modified = _modified(category, role.category, is_punctuation(forms[last]))
            own: Category = Functor(modified, facing, modified)
            core = phrase(word, category, changed, rest)
        else:
            assert role.category
            own = role.category
            core = phrase(word, Functor(category, slash, own), None, rest)
        other = whole(last, own)
        return Node(category, (core, other) if last > word else (other, core))

    def whole(word: int, category: Category) -> Tree:
        return phrase(word, category, roles[word].changed, dependents[word])

    def fits(word: int, category: Category) -> bool:
        role = roles[word]
        return role.modifies and bool(role.category and matches(role.category, category))

    def lateness(dependent: int, word: int, category: Category) -> int:
        r"""Right arguments combine first and left ones later, as in `(S\NP)/NP`."""
        if not roles[dependent].modifies:
            return 2 * (dependent < word)
        return 3 if fits(dependent, category) or is_punctuation(forms[dependent]) else 1

    root = next(word for word, role in roles.items() if role.head is None)
    category = roles[root].category
    assert category
    return whole(root, category)


def _modified(category: Category, preferred: Category | None, punctuation: bool) -> Category:
    """The part of the category that a modifier takes, by application or by composition."""
    reachable = [category]
    while len(reachable) <= MAX_DEGREE:
        if not isinstance(last := reachable[-1], Functor) or is_modifier(last):
            break
        reachable.append(last.result)
    if preferred and any(matches(preferred, each) for each in reachable):
        return preferred
    return category if punctuation else strip_features(reachable[-1])


def _projective(roles: Mapping[int, Role]) -> dict[int, list[int]]:
    """Each word's dependents in order. One that other words part from its head moves up."""
    dependents: dict[int, list[int]] = {word: [] for word in roles}
    below = {word: {word} for word in roles}
    for word in deepest_first(roles):
        family = below[word].union(*(below[each] for each in dependents[word]))
        start = stop = word
        while start - 1 in family:
            start -= 1
        while stop in family:
            stop += 1
        below[word] = set(range(start, stop))
        if (head := roles[word].head) is not None:
            dependents[head] += [word, *(set(dependents[word]) - below[word])]
        dependents[word] = sorted(below[word].intersection(dependents[word]))
    return dependents
