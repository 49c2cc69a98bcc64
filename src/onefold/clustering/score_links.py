"""Applying scored pairs: first among representatives, then to their exact duplicates."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.clustering.joins import join_entities
from onefold.clustering.links import SCORED, SCORED_DUPLICATE, Linker
from onefold.clustering.scored import merge_scored
from onefold.scoring import Profile
from onefold.scoring.model import Model


class Scored(NamedTuple):
    profile: Profile
    model: pa.Table | Model
    pairs: pa.Table


def apply_scores(linker: Linker, scored: Scored) -> None:
    left, right, score = (scored.pairs[name].to_numpy() for name in ("left_key", "right_key", "score"))
    is_self = left == right
    # Scoring leaves idle fields out, so it may see more exact duplicates than rules do.
    linker.represent(scored.profile.representative_of)
    linker.link_duplicates(left[is_self], SCORED_DUPLICATE, score[is_self])
    pairs = scored.pairs.filter(~is_self).combine_chunks()
    left, right, score = (pairs[name].to_numpy() for name in ("left_key", "right_key", "score"))
    if (same := linker.overridden()).size:
        join_entities(linker.groups, same, linker.without_overrides(), scored.profile, scored.model, pairs)
    refusals = merge_scored(linker.groups, scored.profile, scored.model, pairs)
    linker.log(left, right, SCORED, score, refusals)

    # Exact duplicates that did not match each other follow their representative into the cluster that it joined.
    labels = linker.groups.labels
    left_behind = np.zeros(len(labels), dtype=bool)
    left_behind[linker.representatives[labels[linker.representatives] != labels[linker.duplicates]]] = True
    for ends in (left, right):
        rows = np.flatnonzero(left_behind[ends])
        rows = rows[labels[left[rows]] == labels[right[rows]]]
        linker.link_duplicates(ends[rows], SCORED_DUPLICATE, score[rows])
        left_behind[ends[rows]] = False
