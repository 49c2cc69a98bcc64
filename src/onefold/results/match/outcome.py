"""Clustering a new record with the entities that it links to, by the build's own `resolve`."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints
from onefold.clustering.links import SCORED
from onefold.clustering.score_links import Scored
from onefold.declaration.entity import Entity
from onefold.numbering import ENDS
from onefold.pipeline.resolve import Resolution, resolve
from onefold.plan.schema import Combination
from onefold.results.match.neighbourhood import Neighbourhood
from onefold.rules.links import SCHEMA
from onefold.scoring.pairs import pack, unpack


def resolved(
    entity: Entity, combinations: list[Combination], around: Neighbourhood, links: pa.Table, scored: Scored | None
) -> Resolution | None:
    """`links` are the record's rule links, by record key. None if it has no link of any kind.

    The entities are clustered again from their stored links, since the record may displace a weaker member.
    """
    ends = around.places(np.array([links[name].to_numpy() for name in ENDS]))
    linked = [ends.ravel()]
    if scored:
        pairs, new = _ends(scored.pairs), scored.profile.representative_of[around.new]
        linked.append(pairs[:, (pairs == new).any(axis=0)].ravel())
        # An exact duplicate follows its representative.
        linked.append(np.array([new] if new != around.new else [], dtype=np.int64))
    if not entity.passes and not any(map(len, linked)):
        return None
    is_involved = np.isin(around.stored_clusters, around.stored_clusters[np.concatenate(linked)])
    is_involved[around.new] = True
    rule_links = _all_rule_links(combinations, around, ends, links["priority"].to_numpy(), is_involved)
    if scored:
        scored = scored._replace(pairs=_all_pairs(around, scored, is_involved))
    return resolve(around.keys, entity, combinations, rule_links, around.decisions, scored)


def _all_rule_links(
    combinations: list[Combination], around: Neighbourhood, ends: Ints, priorities: Ints, is_involved: Flags
) -> pa.Table:
    """Among representatives. A link to an exact duplicate becomes the representative's link to itself."""
    left, right, priority, _ = around.stored_links
    kept = (priority > 0) & is_involved[left] & is_involved[right]
    ends = np.sort(around.keys["representative_key"].to_numpy()[np.c_[ends, [left[kept], right[kept]]]], axis=0)
    links = np.vstack([np.r_[priorities, priority[kept]], ends])
    # `one_to_one` takes in the exact duplicates of the records that it links, and has no link of their own.
    one_to_one = [combination.priority for combination in combinations if combination.one_to_one]
    links = links[:, (links[1] != links[2]) | ~np.isin(links[0], one_to_one)]
    return pa.table(list(np.unique(links, axis=1)), schema=SCHEMA)


def _all_pairs(around: Neighbourhood, scored: Scored, is_involved: Flags) -> pa.Table:
    """The fresh scores, and the stored ones of other pairs."""
    left, right, priority, score = around.stored_links
    kept = priority == SCORED
    pairs = np.r_[pack(*_ends(scored.pairs)), pack(left[kept], right[kept])]
    pairs, rows = np.unique(pairs, return_index=True)
    left, right = unpack(pairs)
    found = pa.table({"left_key": left, "right_key": right, "score": np.r_[scored.pairs["score"], score[kept]][rows]})
    # A stored representative may have become an exact duplicate, if an override that named it has gone.
    stands = is_involved & (scored.profile.standing_for > 0)
    return found.filter(stands[left] & stands[right])


def _ends(pairs: pa.Table) -> Ints:
    return np.array([pairs[name].to_numpy() for name in ENDS])
