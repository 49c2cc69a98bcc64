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
from onefold.numbering import ENDS, Numbering
from onefold.passes.run import run_passes
from onefold.plan.schema import Combination, Plan
from onefold.rules.apply import apply_rules

RECORD_COLUMNS = ["record_key", "cluster_key", "group_size", "is_master", "score", "quality"]
LINK_COLUMNS = ["left_key", "right_key", "priority", "score", "refused_because"]


class Resolution(NamedTuple):
    """The arrays have one entry per record."""

    cluster_key: Ints
    is_master: Flags
    score: Floats
    quality: Floats
    links: pa.Table


def cluster_tables(
    plan: Plan, decisions: Decisions, keys: pa.Table, links: pa.Table, scored: Scored | None
) -> tuple[pa.Table, pa.Table]:
    """The records and the links. `keys` are in order, and hold whole connected components."""
    numbering = Numbering(keys)
    found = resolve(
        numbering.with_places(keys, "representative_key"),
        plan.entity,
        plan.combinations,
        numbering.with_places(links, *ENDS),
        decisions.among(numbering),
        scored._replace(pairs=numbering.with_places(scored.pairs, *ENDS)) if scored else None,
    )
    records = pa.table(
        {
            "record_key": keys["record_key"],
            "cluster_key": numbering.keys(found.cluster_key),
            "group_size": np.bincount(found.cluster_key)[found.cluster_key],
            "is_master": found.is_master,
            "score": found.score.astype(np.float64),
            "quality": found.quality.astype(np.float64),
        }
    )
    refusal, names = found.links["refusal"].to_numpy(), [reason.name.lower() for reason in Refusal]
    refused_because = pa.DictionaryArray.from_arrays(pa.array(refusal, mask=refusal == Refusal.NONE), names)
    links = numbering.with_keys(found.links, *ENDS).drop_columns("refusal")
    return records, links.append_column("refused_because", refused_because)


def resolve(
    keys: pa.Table,
    entity: Entity,
    combinations: list[Combination],
    rule_links: pa.Table,
    decisions: Decisions,
    scored: Scored | None = None,
) -> Resolution:
    """Records are named by their row in `keys`."""
    groups = Groups(len(keys), constraints_of(keys, entity, decisions.different))
    linker = Linker(groups, keys["representative_key"].to_numpy())
    groups.force(*decisions.same)
    linker.log(decisions.same[0], decisions.same[1], OVERRIDE, 1.0, Refusal.NONE)
    if entity.passes:
        return _apply_passes(linker, keys, entity)

    apply_rules(linker, keys, entity, combinations, rule_links, decisions.same)
    certain = groups.labels
    if scored:
        apply_scores(linker, scored)
    links, labels = linker.finished(), groups.labels
    is_master = labels == np.arange(len(keys))
    return Resolution(labels, is_master, record_scores(links, len(keys)), weakest_links(links, certain, labels), links)


def _apply_passes(linker: Linker, keys: pa.Table, entity: Entity) -> Resolution:
    outcome = run_passes(linker.groups, keys, entity)
    left, right, score, refusal = (outcome.links[n].to_numpy() for n in ("left_key", "right_key", "score", "refusal"))
    linker.log(left, right, SCORED, score, refusal)
    return Resolution(linker.groups.labels, outcome.is_master, outcome.score, outcome.quality, linker.finished())
