"""Which stored id each of this run's clusters gets.

A merge only redirects the younger id to the older, and every record keeps the id that was assigned to it. The redirects
form a tree under each live id. So when a merged entity splits, each cluster can get back the id that it had before.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from onefold.arrays import Flags, Ints, run_starts
from onefold.ledger.memory import NONE, Memory, Redirects


class Identities(NamedTuple):
    id_of_cluster: Ints
    """By cluster key; NONE where the cluster needs a new id."""
    redirects: Redirects
    merge_count: int
    split_count: int


def identify(memory: Memory, cluster_key: Ints, run_number: int) -> Identities:
    count = len(cluster_key)
    old = memory.redirects
    live = old.live()
    known = np.flatnonzero(memory.own_id != NONE)
    live_of_known = live[memory.own_id[known]]

    # Usually all records of a live id are in one cluster. The id goes there, with every id that redirects to it.
    cluster_of_id = np.full(len(live), NONE)
    cluster_of_id[live_of_known] = cluster_key[known]
    is_split = np.zeros(len(live), dtype=bool)
    is_split[live_of_known[cluster_of_id[live_of_known] != cluster_key[known]]] = True
    cluster_of_id = cluster_of_id[live]
    is_orphan = np.zeros(len(live), dtype=bool)
    split_records = known[is_split[live_of_known]]
    fragments = np.unique(live_of_known[is_split[live_of_known]] * count + cluster_key[split_records])
    split_count = len(fragments) - int(is_split.sum())
    if len(split_records):
        _place_split_ids(memory, cluster_key, split_records, np.flatnonzero(is_split[live]), cluster_of_id, is_orphan)

    # Where several ids go to one cluster, a live id beats a retired one, and then the older wins.
    placed = np.flatnonzero(cluster_of_id != NONE)
    id_of_cluster = np.full(count, NONE)
    id_of_cluster[cluster_of_id[placed]] = placed
    competing = placed[np.bincount(cluster_of_id[placed], minlength=count)[cluster_of_id[placed]] > 1]
    record_counts, least = np.bincount(live_of_known, minlength=len(live)), np.full(len(live), count)
    np.minimum.at(least, memory.own_id[known], known)
    was_merged = old.merged_into != NONE
    criteria = (cluster_of_id, is_orphan, was_merged, memory.issued_in_run, -old.merged_in_run, -record_counts, least)
    spelling = memory.ids.take(competing).to_numpy(zero_copy_only=False).astype(str)
    competing = competing[np.lexsort([spelling, *(criterion[competing] for criterion in reversed(criteria))])]
    winners = competing[run_starts(cluster_of_id[competing])]
    id_of_cluster[cluster_of_id[winners]] = winners

    winner = id_of_cluster[cluster_of_id[placed]]
    stays = was_merged[placed] & (cluster_of_id[old.merged_into[placed]] == cluster_of_id[placed])
    merged_into, merged_in_run = old.merged_into.copy(), old.merged_in_run.copy()
    merged_into[placed[~stays]], merged_in_run[placed[~stays]] = winner[~stays], run_number
    merged_into[winner], merged_in_run[winner] = NONE, 0
    merge_count = int((~was_merged & ~is_orphan & (merged_into != NONE)).sum())
    return Identities(id_of_cluster, Redirects(merged_into, merged_in_run), merge_count, split_count)


def _place_split_ids(
    memory: Memory, cluster_key: Ints, records: Ints, ids: Ints, cluster_of_id: Ints, is_orphan: Flags
) -> None:
    """Fill in `cluster_of_id` for the ids of entities that have split. `records` are those entities' records.

    An orphan is a live id that has lost all the records assigned to it. Any other id in its cluster beats it.
    """
    parent = dict(zip(ids.tolist(), memory.redirects.merged_into[ids].tolist(), strict=True))
    absorbed_in: dict[int, set[int]] = defaultdict(set)
    for child, run in zip(ids.tolist(), memory.redirects.merged_in_run[ids].tolist(), strict=True):
        absorbed_in[parent[child]].add(run)

    own: dict[int, list[tuple[int, int]]] = defaultdict(list)
    members: dict[int, Counter[int]] = defaultdict(Counter)
    columns = (memory.own_id[records], cluster_key[records], memory.assigned_in_run[records])
    for id_, cluster, run in zip(*(column.tolist() for column in columns), strict=True):
        own[id_].append((cluster, run))
        while id_ != NONE:
            members[id_][cluster] += 1
            id_ = parent[id_]

    known_size = np.bincount(cluster_key[memory.own_id != NONE])
    for id_, in_cluster in members.items():
        # The id goes to the cluster with most of its records from before a merge, or else with most of all its records.
        before = [Counter(cluster for cluster, run in own[id_] if run < merge) for merge in sorted(absorbed_in[id_])]
        since = dict(sorted(own[id_], reverse=True))
        cluster_of_id[id_] = min(
            in_cluster,
            key=lambda c: ([-votes[c] for votes in before], -in_cluster[c], known_size[c], since.get(c, np.inf), c),
        )
        is_orphan[id_] = parent[id_] == NONE and not own[id_]
    for id_ in parent.keys() - members.keys():
        ancestor = parent[id_]
        while ancestor not in members:
            ancestor = parent[ancestor]
        cluster_of_id[id_] = cluster_of_id[ancestor]
