"""The two tables that clustering makes: one of records, and one of links."""

import numpy as np
import pyarrow as pa

from onefold.clustering.constraints import Refusal
from onefold.clustering.overrides import Decisions
from onefold.clustering.resolve import Scored, resolve
from onefold.numbering import ENDS, Numbering
from onefold.plan.schema import Plan

RECORD_COLUMNS = ["record_key", "cluster_key", "group_size", "is_master", "score", "quality"]
LINK_COLUMNS = ["left_key", "right_key", "priority", "score", "refused_because"]


def cluster_tables(
    plan: Plan, decisions: Decisions, keys: pa.Table, links: pa.Table, scored: Scored | None
) -> tuple[pa.Table, pa.Table]:
    """`keys` are in order, and hold every record that a link, a decision or exact duplication ties to one of them."""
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
