"""The overrides that take exactly some records out of an entity.

Each part is held together by `same`, so that the outcome depends on no rule or score. The first picked record is
`different` from each record that stays, so that the split outlasts the deletion of any of those.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import product
from typing import NamedTuple

from onefold.results.parts import Pair, Parts
from onefold.results.reader import Row, ends_of


class Override(NamedTuple):
    left: str
    right: str
    decision: str


class Split(NamedTuple):
    wanted: list[Override]
    removed: list[Override]


def plan_split(
    picked: list[str],
    rest: list[str],
    links: Iterable[Row],
    apart: list[str],
    present: Collection[Override],
    of_splits: set[Override],
) -> Split:
    """`links` are the entity's accepted ones. `apart` were split off before, and both parts stay apart from them.

    `of_splits` are the present overrides that earlier splits wrote. Those give way where this split cuts through them.
    Any other `same` stays, and the split then contradicts it.
    """
    first, is_picked = picked[0], set(picked)
    cut = [o for o in sorted(of_splits) if o.decision == "same" and (o.left in is_picked) != (o.right in is_picked)]
    wanted = [Override(first, name, "same") for name in picked[1:]]
    wanted += [Override(first, name, "different") for name in rest]
    before, kept = parts_under(present), set(present) - set(cut)
    parts = parts_under([*sorted(kept), *wanted])

    pieces = defaultdict(list)
    for name in dict.fromkeys(name for override in cut for name in override[:2]):
        pieces[before[name]].append(name)
    for names in pieces.values():
        wanted += _joining(parts, [name for name in names if name not in is_picked])
    # Each piece of a part that was split off before stays apart from all that the part was.
    for left, right, decision in sorted(of_splits):
        if decision == "different" and (before[left] in pieces or before[right] in pieces):
            wanted += _separating(parts, product(pieces.get(before[left], [left]), pieces.get(before[right], [right])))

    # Along the strongest links, so that the model is taught the likeliest pairs.
    staying = (link for link in links if is_picked.isdisjoint(ends_of(link)))
    wanted += [Override(*pair, "same") for pair in parts.follow(staying)]
    wanted += _joining(parts, rest)
    return Split(wanted + _separating(parts, product([first, *rest], apart)), cut)


def parts_under(overrides: Iterable[Override]) -> Parts:
    pairs: dict[str, list[Pair]] = defaultdict(list)
    for left, right, decision in overrides:
        pairs[decision].append((left, right))
    return Parts(pairs["same"], pairs["different"])


def _separating(parts: Parts, pairs: Iterable[Pair]) -> list[Override]:
    found = []
    for one, other in pairs:
        if parts[one] != parts[other] and not parts.are_opposed(one, other):
            parts.separate(one, other)
            found.append(Override(one, other, "different"))
    return found


def _joining(parts: Parts, names: list[str]) -> list[Override]:
    """Keeps the records together, but for those that earlier decisions tell apart."""
    leaders, found = list[str](), []
    for name in names:
        if any(parts[leader] == parts[name] for leader in leaders):
            continue
        if leader := next((leader for leader in leaders if parts.join(leader, name)), None):
            found.append(Override(leader, name, "same"))
        else:
            leaders.append(name)
    return found
