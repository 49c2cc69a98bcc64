"""Applying the rules' links to groups, one priority after another."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints
from onefold.clustering.claims import is_duplicate_free
from onefold.clustering.constraints import Refusal
from onefold.clustering.groups import Groups
from onefold.clustering.links import Linker
from onefold.clustering.sides import Likeness, take_sides
from onefold.declaration.entity import Entity
from onefold.plan.schema import Combination
from onefold.rules.likeness import likeness
from onefold.rules.one_to_one import is_one_to_one
from onefold.rules.veto import Veto


class RuleLinks(NamedTuple):
    """The links of one combination."""

    combination: Combination
    veto: Veto
    left: Ints
    right: Ints


class Deferred(NamedTuple):
    levels: list[RuleLinks]
    likeness: Likeness


def apply_rules(
    linker: Linker, keys: pa.Table, entity: Entity, combinations: list[Combination], rule_links: pa.Table, same: Ints
) -> Deferred:
    """`same` are the pairs that overrides have already merged. Gives the links that are left to `apply_deferred`.

    Those are the links of a key that a record shares with its ancestor, or with one decided `different`. Applied now,
    they would join the other records of both to each other, before any evidence of which is which had been heard.
    """
    groups, deferred = linker.groups, []
    levels = [_without_vetoed(linker, keys, entity, *level) for level in _by_priority(rule_links, combinations)]
    source_rank = keys["source_rank"].to_numpy().astype(np.int64)
    if any(combination.one_to_one for combination in combinations):
        duplicates = _duplicates_inside_sources(linker, levels, same, source_rank, keys, entity)
    for combination, veto, left, right in levels:
        claims = veto.claims(groups.labels)
        if combination.one_to_one:
            allowed = is_one_to_one(left, right, source_rank, duplicates, groups.labels)
            linker.log(left[~allowed], right[~allowed], combination.priority, 1.0, Refusal.ONE_TO_ONE)
            left, right = left[allowed], right[allowed]
            taken = linker.link(left, right, combination.priority, claims) == Refusal.NONE
            linker.link_duplicates(np.r_[left[taken], right[taken]], combination.priority)
        else:
            waits = _must_wait(groups, left, right)
            if waits.any():
                deferred.append(RuleLinks(combination, veto, left[waits], right[waits]))
                left, right = left[~waits], right[~waits]
            linker.link(left, right, combination.priority, claims)
    return Deferred(deferred, partial(likeness, keys, entity))


def apply_deferred(linker: Linker, deferred: Deferred) -> None:
    groups = linker.groups
    for combination, veto, left, right in deferred.levels:
        claims = veto.claims(groups.labels)
        if groups.constraints.different.size:
            claims.append(take_sides(groups, left, right, deferred.likeness, claims))
        linker.link(left, right, combination.priority, claims)


def _must_wait(groups: Groups, left: Ints, right: Ints) -> Flags:
    """A decision is about two groups, so links connect its records through the groups that stronger links made."""
    labels, constraints = groups.labels, groups.constraints
    waits = constraints.of_kind(Refusal.PARENT).are_spanned(labels, left, right)
    if constraints.different.size:
        waits |= constraints.of_kind(Refusal.OVERRIDE).are_spanned(labels, labels[left], labels[right])
    return waits & (left != right)


def _by_priority(links: pa.Table, combinations: list[Combination]) -> Iterator[tuple[Combination, Ints, Ints]]:
    priority, left, right = (links[name].to_numpy() for name in ("priority", "left_key", "right_key"))
    order = np.argsort(priority.astype(np.uint16), kind="stable")
    bounds = np.r_[0, np.cumsum(np.bincount(priority, minlength=len(combinations) + 1))]
    for combination in combinations:
        rows = order[bounds[combination.priority] : bounds[combination.priority + 1]]
        yield combination, left[rows], right[rows]


def _without_vetoed(
    linker: Linker, keys: pa.Table, entity: Entity, combination: Combination, left: Ints, right: Ints
) -> RuleLinks:
    """Records that differ are refused first, so that `one_to_one` does not count them as partners."""
    veto = Veto(keys, entity, combination.unless_different, left, right)
    if (refused := veto.refuses(left, right)).any():
        linker.log(left[refused], right[refused], combination.priority, 1.0, Refusal.UNLESS_DIFFERENT)
        left, right = left[~refused], right[~refused]
    return RuleLinks(combination, veto, left, right)


def _duplicates_inside_sources(
    linker: Linker,
    levels: list[RuleLinks],
    same: Ints,
    source_rank: Ints,
    keys: pa.Table,
    entity: Entity,
) -> Ints:
    """A label for each record. Under `one_to_one`, records of one label count as one partner."""
    groups = Groups(len(keys), linker.groups.constraints)
    groups.force(*same[:, source_rank[same[0]] == source_rank[same[1]]])
    count_once = ~is_duplicate_free(keys, entity)[linker.duplicates]
    groups.force(linker.representatives[count_once], linker.duplicates[count_once])
    for _, veto, left, right in levels:
        inside = source_rank[left] == source_rank[right]
        groups.link(left[inside], right[inside], veto.claims(groups.labels))
    return groups.labels
