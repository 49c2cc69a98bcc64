"""What a `same` decision does to the entities of its two records, where scoring made them.

It joins them, unless it is likelier that one of the records was in the wrong entity. Then that record moves.
"""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints
from onefold.clustering.groups import Groups
from onefold.clustering.scored import merge_scored
from onefold.graphs import components
from onefold.scoring.clusters import ClusterScorer
from onefold.scoring.model import Model
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.profile import Profile
from onefold.scoring.table import from_table


def join_entities(groups: Groups, same: Ints, parts: Ints, profile: Profile, model: pa.Table, pairs: pa.Table) -> None:
    """`groups` hold the `same` pairs already, and `parts` labels the groups that there would be without those."""
    count, left, right = len(parts), pairs["left_key"].to_numpy(), pairs["right_key"].to_numpy()
    component = components(count, parts[left], parts[right])[parts]
    undecided = Groups(count, groups.constraints)
    undecided.labels = parts
    merge_scored(undecided, profile, model, pairs.filter(np.isin(component[left], component[same])))

    entity = undecided.labels
    joins = entity[same[0]] == entity[same[1]]
    spanning = same[:, ~joins]
    joins[~joins] = _are_one(spanning, parts, entity, profile, from_table(model, profile.entity))
    # Each entity gathers round one decided record, but for those that move.
    centre, staying = np.full(count, -1), same[:, joins].ravel()
    np.maximum.at(centre, entity[staying], staying)
    is_moving = np.isin(parts, parts[np.setdiff1d(spanning, staying)])
    members = profile.representatives[~is_moving[profile.representatives]]
    members = members[centre[entity[members]] >= 0]
    groups.link(members, centre[entity[members]])


def _are_one(same: Ints, parts: Ints, entity: Ints, profile: Profile, model: Model) -> Flags:
    """For each decision, whether its two entities are likelier to be one than its looser record to be misplaced.

    Where several decisions span two entities, each would need a misplaced record of its own.
    """
    if not same.size:
        return np.zeros(0, dtype=bool)
    # A decided record is weighed against the undecided rest of either entity, its home.
    others = profile.representatives[~np.isin(parts[profile.representatives], parts[same])]
    others = others[np.isin(entity[others], entity[same])]
    rest, labels = np.full(len(entity), -1), parts.copy()
    np.maximum.at(rest, entity[others], others)
    labels[others] = rest[entity[others]]
    records, is_alone = labels[same], rest[entity[same]] < 0
    homes = np.where(is_alone, records, rest[entity[same]])
    scorer = ClusterScorer(profile, model, np.union1d(others, same))
    scorer.regroup(labels)

    def bits(one: Ints, other: Ints) -> Floats:
        return np.log2(scorer.odds(one.ravel(), other.ravel()).clip(1e-300)).reshape(one.shape)

    firmness = np.where(is_alone, np.inf, bits(records, homes) - bits(records, homes[::-1]))
    looser = np.where(firmness[0] <= firmness[1], *records)
    spans, span = np.unique(pack(*homes), return_inverse=True)
    once = np.unique(span << 32 | looser, return_index=True)[1]
    against_moving = np.bincount(span[once], firmness.min(axis=0)[once].clip(0))
    return (bits(*unpack(spans)) + against_moving)[span] >= 0
