"""Carries the source's dependencies over to the target words that are linked."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from eval_ud.ccg.categories import Category, has_base, is_modifier, top
from eval_ud.ccg.projection.analysis import Analysis, is_determiner
from eval_ud.ccg.projection.dependencies import dependencies
from eval_ud.ccg.projection.outcome import Alignment

# Names, numbers and cognates: words this alike count as linked in half of the alignments.
_ALIKE, _ALIKE_SHARE = 0.8, 0.5


class Role(NamedTuple):
    """What the phrase of a word is to its head."""

    head: int | None  # None for the root.
    category: Category | None  # The phrase's own. For a modifier, what it modifies, if known.
    modifies: bool = False
    changed: Category | None = None  # What the phrase is before a type change.


def is_punctuation(form: str) -> bool:
    return not any(map(str.isalnum, form))


def chain(roles: Mapping[int, Role], word: int | None) -> Iterator[int]:
    """The word, its head, and so on to the root."""
    while word is not None:
        yield word
        word = roles[word].head


def deepest_first(roles: Mapping[int, Role]) -> list[int]:
    return sorted(roles, key=lambda word: -sum(1 for _ in chain(roles, word)))


def carry(
    source: Analysis, target: Sequence[str], alignments: Sequence[Alignment]
) -> dict[int, Role]:
    """A tree over the target words that have a partner, each in its partner's role."""
    votes = Counter(link for alignment in alignments for link in alignment)
    partners = _partners(source.forms, target, votes, len(alignments) or 1)
    roles = _roles(source)

    def remove(word: int) -> None:
        """Give the word's dependents to its head, or its role to the one that best stands in."""

        def merged(other: int | None) -> int:
            return votes[word, partners[other]] if other in partners else 0

        def fitness(other: int) -> tuple[int, ...]:
            _, category, modifies, _ = roles[other]
            clause = not modifies and bool(category and has_base(top(category), "S"))
            return not is_punctuation(source.forms[other]), merged(other), clause, not modifies

        role = roles.pop(word)
        orphans = [other for other, theirs in roles.items() if theirs.head == word]
        if not orphans:
            return
        heir = max(reversed(orphans), key=fitness)
        if role.head is not None and merged(role.head) > merged(heir):
            heir = role.head
        elif is_determiner(source.actual(source.categories[word])):
            roles[heir] = role._replace(changed=roles[heir].category)
        else:
            roles[heir] = role
        roles.update({each: roles[each]._replace(head=heir) for each in orphans if each != heir})

    for word in deepest_first(roles):
        if word not in partners:
            remove(word)
    return {
        partners[word]: role if role.head is None else role._replace(head=partners[role.head])
        for word, role in roles.items()
    }


def _partners(
    source: Sequence[str], target: Sequence[str], votes: Counter[tuple[int, int]], voters: int
) -> dict[int, int]:
    """One-to-one links from source to target words, taken strongest first."""
    strengths = {link: count / voters for link, count in votes.items()}
    lowered = [form.lower() for form in target]
    for word, form in enumerate(map(str.lower, source)):
        for other, theirs in enumerate(lowered):
            if Indel.normalized_similarity(form, theirs) >= _ALIKE:
                strengths[word, other] = strengths.get((word, other), 0) + _ALIKE_SHARE
    partners: dict[int, int] = {}
    for word, other in sorted(strengths, key=lambda link: (-strengths[link], link)):
        free = word not in partners and other not in partners.values()
        if free and is_punctuation(source[word]) == is_punctuation(target[other]):
            partners[word] = other
    return partners


def _roles(source: Analysis) -> dict[int, Role]:
    """Where several words have no head, the later ones modify the first."""
    arcs, changed = dependencies(source)
    root, *strays = (word for word in range(len(source.forms)) if word not in arcs)
    roles = {
        word: Role(head, label.argument, is_modifier(label), changed.get(word))
        for word, (head, label) in arcs.items()
    }
    roles[root] = Role(None, source.printed(source.root), changed=changed.get(root))
    roles.update(dict.fromkeys(strays, Role(root, None, modifies=True)))
    return dict(sorted(roles.items()))
