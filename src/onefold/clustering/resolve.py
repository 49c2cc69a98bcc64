"""Links applied strongest first: overrides, rules by priority, then scores or passes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints
from onefold.clustering.claims import constraints_of, is_duplicate_free
from onefold.clustering.constraints import Refusal
from onefold.clustering.groups import Groups
from onefold.clustering.links import OVERRIDE, SCORED, SCORED_DUPLICATE, Linker
from onefold.clustering.overrides import Decisions
from onefold.clustering.quality import record_scores, weakest_links
from onefold.clustering.scored import merge_scored
from onefold.declaration.entity import Entity
from onefold.plan.schema import Combination
from onefold.rules.one_to_one import may_stand
from onefold.rules.veto import Veto
from onefold.scoring import Profile


class Scored(NamedTuple):
    profile: Profile
    model: pa.Table
    pairs: pa.Table


class Resolution(NamedTuple):
    """The arrays have one entry per record."""

    cluster_key: Ints
    is_master: Flags
    score: Floats
    quality: Floats
    links: pa.Table


class RuleLinks(NamedTuple):
    """The links of one combination."""

    combination: Combination
    veto: Veto
    left: Ints
    right: Ints


def resolve(
    keys: pa.Table,
    entity: Entity,
    combinations: list[Combination],
    rule_links: pa.Table,
    decisions: Decisions,
    scored: Scored | None = None,
) -> Resolution:
    groups = Groups(len(keys), constraints_of(keys, entity, decisions.different))
    linker = Linker(groups, keys["representative_key"].to_numpy())
    groups.force(*decisions.same)
    linker.log(decisions.same[0], decisions.same[1], OVERRIDE, 1.0, Refusal.NONE)
    if entity.passes:
        return _apply_passes(linker, keys, entity)

    levels = [_less_vetoed(linker, keys, entity, *level) for level in _by_priority(rule_links, combinations)]
    source_rank = keys["source_rank"].to_numpy().astype(np.int64)
    if any(combination.one_to_one for combination in combinations):
        duplicates = _duplicates_inside_sources(linker, levels, decisions.same, source_rank, keys, entity)
    for combination, veto, left, right in levels:
        claims = veto.claims(groups.labels)
        if combination.one_to_one:
            stands = may_stand(left, right, source_rank, duplicates, groups.labels)
            linker.log(left[~stands], right[~stands], combination.priority, 1.0, Refusal.ONE_TO_ONE)
            left, right = left[stands], right[stands]
            taken = linker.link(left, right, combination.priority, claims) == Refusal.NONE
            linker.link_twins(np.r_[left[taken], right[taken]], combination.priority)
        else:
            linker.link(left, right, combination.priority, claims)

    certain = groups.labels
    if scored:
        _apply_scores(linker, scored)
    links, labels = linker.finished(), groups.labels
    is_master = labels == np.arange(len(keys))
    return Resolution(labels, is_master, record_scores(links, len(keys)), weakest_links(links, certain, labels), links)


def _by_priority(links: pa.Table, combinations: list[Combination]) -> Iterator[tuple[Combination, Ints, Ints]]:
    priority, left, right = (links[name].to_numpy() for name in ("priority", "left_key", "right_key"))
    order = np.argsort(priority.astype(np.uint16), kind="stable")
    bounds = np.r_[0, np.cumsum(np.bincount(priority, minlength=len(combinations) + 1))]
    for combination in combinations:
        rows = order[bounds[combination.priority] : bounds[combination.priority + 1]]
        yield combination, left[rows], right[rows]


def _less_vetoed(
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
    groups = Groups(len(keys), linker.groups.constraints)
    groups.force(*same[:, source_rank[same[0]] == source_rank[same[1]]])
    count_once = ~is_duplicate_free(keys, entity)[linker.twins]
    groups.force(linker.representatives[count_once], linker.twins[count_once])
    for _, veto, left, right in levels:
        inside = source_rank[left] == source_rank[right]
        groups.link(left[inside], right[inside], veto.claims(groups.labels))
    return groups.labels


def _apply_scores(linker: Linker, scored: Scored) -> None:
    left, right, score = (scored.pairs[name].to_numpy() for name in ("left_key", "right_key", "score"))
    is_self = left == right
    # Scoring leaves idle fields out, so it may see more exact duplicates than rules do.
    linker.represent(scored.profile.representative_of)
    linker.link_twins(left[is_self], SCORED_DUPLICATE, score[is_self])
    pairs = scored.pairs.filter(~is_self).combine_chunks()
    left, right, score = (pairs[name].to_numpy() for name in ("left_key", "right_key", "score"))
    refusals = merge_scored(linker.groups, scored.profile, scored.model, pairs)
    linker.log(left, right, SCORED, score, refusals)

    labels = linker.groups.labels
    left_behind = np.zeros(len(labels), dtype=bool)
    left_behind[linker.representatives[labels[linker.representatives] != labels[linker.twins]]] = True
    for ends in (left, right):
        rows = np.flatnonzero(left_behind[ends])
        rows = rows[labels[left[rows]] == labels[right[rows]]]
        linker.link_twins(ends[rows], SCORED_DUPLICATE, score[rows])
        left_behind[ends[rows]] = False


def _apply_passes(linker: Linker, keys: pa.Table, entity: Entity) -> Resolution:
    from onefold.passes.run import run_passes

    outcome = run_passes(linker.groups, keys, entity)
    left, right, score, refusal = (outcome.links[n].to_numpy() for n in ("left_key", "right_key", "score", "refusal"))
    linker.log(left, right, SCORED, score, refusal)
    return Resolution(linker.groups.labels, outcome.is_master, outcome.score, outcome.quality, linker.finished())
