"""Derives a sentence on which transfer failed, by way of dependencies.

Transfer needs every word on both sides to be linked, and rightly. Here a source word without a
partner is cut out of the tree, and a target word without one is placed by what the sentences that
did transfer say about it, or else by its neighbours.
"""

from collections.abc import Mapping, Sequence

from eval_ud.ccg.categories import (
    BACKWARD,
    Category,
    Functor,
    has_base,
    is_modifier,
    strip_features,
)
from eval_ud.ccg.derivation import Tree
from eval_ud.ccg.projection.analysis import Analysis
from eval_ud.ccg.projection.building import build
from eval_ud.ccg.projection.outcome import Alignment, Failure, ProjectionError
from eval_ud.ccg.projection.roles import Role, carry, chain, is_punctuation


def repair(
    source: Analysis,
    target: Sequence[str],
    alignments: Sequence[Alignment],
    usual: Mapping[str, Category],
) -> Tree:
    """A derivation, or `ProjectionError` if most target words have no partner.

    `usual` gives the commonest category of lower-cased forms.
    """
    roles = carry(source, target, alignments)
    if 2 * len(roles) < len(target):  # The tree would be more guessed than projected.
        raise ProjectionError(Failure.UNALIGNED)
    for word in reversed(range(len(target))):
        if word not in roles:
            _place(word, usual.get(target[word].lower()), target, roles)
    return build(target, roles)


def _place(
    word: int, known: Category | None, target: Sequence[str], roles: dict[int, Role]
) -> None:
    """Add a word to the tree, as the head of a phrase beside it, an argument or a modifier."""
    before = max((other for other in roles if other < word), default=None)
    after = min((other for other in roles if other > word), default=None)
    looks_back = isinstance(known, Functor) and known.slash == BACKWARD
    if after is None or (before is not None and (looks_back or is_punctuation(target[after]))):
        neighbour = before
    else:
        neighbour = after
    assert neighbour is not None
    phrases = _bordering(word, neighbour, roles)
    modifier = Role(phrases[-1] if phrases else neighbour, None, modifies=True)

    if is_punctuation(target[word]):
        roles[word] = modifier
    elif known and not isinstance(known, Functor):
        left, right = (list(chain(roles, each)) for each in (before, after))
        shared = (each for each in right if each in left)
        roles[word] = Role(next(shared, (left or right)[-1]), known)
    elif neighbour == after and (nouns := [each for each in phrases if _is_bare(roles[each])]):
        _take_over(word, nouns[0], roles[nouns[0]].changed, roles)
    elif known and (heads := [each for each in phrases if _could_head(known, roles[each])]):
        _take_over(word, heads[0], known.argument, roles)
    else:
        roles[word] = modifier


def _bordering(word: int, neighbour: int, roles: Mapping[int, Role]) -> list[int]:
    """The heads of the phrases that start or end at the neighbour, from the smallest."""
    ahead = neighbour > word
    across = {head for each in roles if (each > word) != ahead for head in chain(roles, each)}
    return [head for head in chain(roles, neighbour) if head not in across]


def _is_bare(role: Role) -> bool:
    """Whether it is a noun that the source turns into a phrase without a determiner."""
    return bool(role.changed and has_base(role.changed, "N"))


def _could_head(known: Functor, role: Role) -> bool:
    """Whether a word of this category gives what the phrase is."""
    if role.modifies or not role.category or is_modifier(known):
        return False
    return strip_features(known.result) == strip_features(role.category)


def _take_over(word: int, head: int, argument: Category | None, roles: dict[int, Role]) -> None:
    """Make the word the head of a phrase, with the former head as its argument."""
    roles[word], roles[head] = roles[head]._replace(changed=None), Role(word, argument)
    for other, role in roles.items():
        if role.head == head and role.modifies and role.category == roles[word].category:
            roles[other] = role._replace(head=word)
