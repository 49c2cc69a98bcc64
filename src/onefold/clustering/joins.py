"""What a `same` decision does to the entities of its two records, where scoring made them.

It joins them, unless it is likelier that one of the records was in the wrong entity. Then that record moves.
"""

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints
from onefold.clustering.groups import Groups
from onefold.clustering.scored import merge_scored
from onefold.graphs import components
from onefold.scoring.clusters import ClusterScorer
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.profile import Profile
from onefold.scoring.table import from_table


def join_entities(
    groups: Groups, same: Ints, undecided: Ints, profile: Profile, model: pa.Table, pairs: pa.Table
) -> None:
    """`groups` hold the `same` pairs already. `undecided` labels the groups that there would be without those."""
    left, right = pairs["left_key"].to_numpy(), pairs["right_key"].to_numpy()
    component = components(len(undecided), undecided[left], undecided[right])[undecided]
    before = Groups(len(undecided), groups.constraints)
    before.labels = undecided
    merge_scored(before, profile, model, pairs.filter(np.isin(component[left], component[same])))
    entity = before.labels
    same = same[:, entity[same[0]] != entity[same[1]]]

    # Each decided record is weighed against the rest of either entity.
    is_decided = np.isin(undecided, undecided[same])
    others = profile.representatives[~is_decided[profile.representatives]]
    others = others[np.isin(entity[others], entity[same])]
    rest = np.full(len(entity), -1)
    rest[entity[others[::-1]]] = others[::-1]
    same = same[:, (rest[entity[same]] >= 0).all(axis=0)]
    if not same.size:
        return
    labels = undecided.copy()
    labels[others] = rest[entity[others]]
    scorer = ClusterScorer(profile, from_table(model, profile.entity), np.r_[others, np.unique(same)])
    scorer.regroup(labels)
    joining = same[:, _bits_for_joining(scorer, labels[same], rest[entity[same]]) >= 0].ravel()
    # A record that is to move stays out of it.
    decided = np.full(len(entity), -1)
    np.maximum.at(decided, entity[joining], joining)
    others = others[decided[entity[others]] >= 0]
    groups.link(np.r_[others, joining], decided[entity[np.r_[others, joining]]])


def _bits_for_joining(scorer: ClusterScorer, records: Ints, homes: Ints) -> Floats:
    """For each decision: the log odds that the two homes are one, against its looser record being in the wrong one.

    Where several decisions span two entities, each would need a record of its own to be misplaced.
    """

    def bits(one: Ints, other: Ints) -> Floats:
        return np.log2(scorer.odds(one, other).clip(1e-30))

    firmness = (bits(records.ravel(), homes.ravel()) - bits(records.ravel(), homes[::-1].ravel())).reshape(2, -1)
    looser = np.where(firmness[0] <= firmness[1], *records)
    spans, span = np.unique(pack(*homes), return_inverse=True)
    once = np.unique(span << 32 | looser, return_index=True)[1]
    return (bits(*unpack(spans)) + np.bincount(span[once], firmness.min(axis=0)[once].clip(0), len(spans)))[span]
