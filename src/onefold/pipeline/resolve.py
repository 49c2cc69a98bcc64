"""Clustering one partition. Links apply strongest first: overrides, rules by priority, then scores or passes."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints
from onefold.clustering.claims import constraints_of
from onefold.clustering.constraints import Refusal
from onefold.clustering.groups import Groups
from onefold.clustering.links import OVERRIDE, SCORED, Linker
from onefold.clustering.overrides import Decisions
from onefold.clustering.quality import record_scores, weakest_links
from onefold.clustering.score_links import Scored, apply_scores
from onefold.declaration.entity import Entity
from onefold.keys.columns import as_lists
from onefold.numbering import ENDS, Numbering
from onefold.passes.run import run_passes
from onefold.plan.schema import Combination, Plan
from onefold.rules.apply import apply_deferred, apply_rules


class Resolution(NamedTuple):
    """The arrays have one entry per record."""

    cluster_key: Ints
    is_master: Flags
    score: Floats
    quality: Floats
    links: pa.Table


def cluster_rows(plan: Plan, decisions: Decisions, keys: pa.Table, links: pa.Table, scored: Scored | None) -> pa.Table:
    """A row per record, with the links that start from it. `keys` are in order, and hold whole connected components."""
    numbering = Numbering(keys)
    found = resolve(
        numbering.with_places(keys, "representative_key"),
        plan.entity,
        plan.combinations,
        numbering.with_places(links, *ENDS),
        decisions.among(numbering),
        scored._replace(pairs=numbering.with_places(scored.pairs, *ENDS)) if scored else None,
    )
    return pa.table(
        {
            "record_key": keys["record_key"],
            "cluster_key": numbering.keys(found.cluster_key),
            "group_size": np.bincount(found.cluster_key)[found.cluster_key],
            "is_master": found.is_master,
            "score": found.score.astype(np.float64),
            "quality": found.quality.astype(np.float64),
            "links": _links_by_left_record(found.links, numbering, len(keys)),
        }
    )


def _links_by_left_record(links: pa.Table, numbering: Numbering, record_count: int) -> pa.Array:
    left = links["left_key"].to_numpy()
    order = np.argsort(left, kind="stable")
    right, priority, score, refusal = (
        links[name].to_numpy()[order] for name in ("right_key", "priority", "score", "refusal")
    )
    reasons = pa.array([None if reason == Refusal.NONE else reason.name.lower() for reason in Refusal])
    entries = pa.StructArray.from_arrays(
        [numbering.keys(right), priority, score, reasons.take(refusal)],
        ["right_key", "priority", "score", "refused_because"],
    )
    return as_lists(left[order], entries, record_count)


def resolve(
    keys: pa.Table,
    entity: Entity,
    combinations: list[Combination],
    rule_links: pa.Table,
    decisions: Decisions,
    scored: Scored | None = None,
) -> Resolution:
    """Records are named by their row in `keys`."""
    groups = Groups(len(keys), constraints_of(keys, entity, decisions.different, decisions.same))
    linker = Linker(groups, keys["representative_key"].to_numpy())
    groups.force(*decisions.same)
    linker.log(decisions.same[0], decisions.same[1], OVERRIDE, 1.0, Refusal.NONE)
    if entity.passes:
        return _apply_passes(linker, keys, entity)

    deferred = apply_rules(linker, keys, entity, combinations, rule_links, decisions.same)
    certain = groups.labels
    if scored:
        apply_scores(linker, scored)
    apply_deferred(linker, deferred)
    links, labels = linker.finished(), groups.labels
    is_master = labels == np.arange(len(keys))
    return Resolution(labels, is_master, record_scores(links, len(keys)), weakest_links(links, certain, labels), links)


def _apply_passes(linker: Linker, keys: pa.Table, entity: Entity) -> Resolution:
    outcome = run_passes(linker.groups, keys, entity)
    left, right, score, refusal = (outcome.links[n].to_numpy() for n in ("left_key", "right_key", "score", "refusal"))
    linker.log(left, right, SCORED, score, refusal)
    return Resolution(linker.groups.labels, outcome.is_master, outcome.score, outcome.quality, linker.finished())
