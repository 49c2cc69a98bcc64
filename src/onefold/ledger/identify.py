"""Which of the remembered ids each of tonight's clusters gets.

A merge only redirects the younger id, and every record keeps its own. The redirects form a tree under each live id,
which is what lets a split give each part its former id back.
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
    held = live[memory.own_id[known]]

    # Most ids have all their holders in one cluster, and go there with all that redirect to them.
    home = np.full(len(live), NONE)
    home[held] = cluster_key[known]
    is_split = np.zeros(len(live), dtype=bool)
    is_split[held[home[held] != cluster_key[known]]] = True
    home = home[live]
    is_stray = np.zeros(len(live), dtype=bool)
    parts = known[is_split[held]]
    split_count = len(np.unique(held[is_split[held]] * count + cluster_key[parts])) - int(is_split.sum())
    if len(parts):
        _share_out(memory, cluster_key, parts, np.flatnonzero(is_split[live]), home, is_stray)

    # An id that is live beats one that would come back, and then the older wins.
    placed = np.flatnonzero(home != NONE)
    id_of_cluster = np.full(count, NONE)
    id_of_cluster[home[placed]] = placed
    rivals = placed[np.bincount(home[placed], minlength=count)[home[placed]] > 1]
    holders, least = np.bincount(held, minlength=len(live)), np.full(len(live), count)
    np.minimum.at(least, memory.own_id[known], known)
    was_merged = old.merged_into != NONE
    criteria = (home, is_stray, was_merged, memory.minted_in_run, -old.merged_in_run, -holders, least)
    spelling = memory.ids.take(rivals).to_numpy(zero_copy_only=False).astype(str)
    rivals = rivals[np.lexsort([spelling, *(criterion[rivals] for criterion in reversed(criteria))])]
    winners = rivals[run_starts(home[rivals])]
    id_of_cluster[home[winners]] = winners

    winner = id_of_cluster[home[placed]]
    stays = was_merged[placed] & (home[old.merged_into[placed]] == home[placed])
    merged_into, merged_in_run = old.merged_into.copy(), old.merged_in_run.copy()
    merged_into[placed[~stays]], merged_in_run[placed[~stays]] = winner[~stays], run_number
    merged_into[winner], merged_in_run[winner] = NONE, 0
    merge_count = int((~was_merged & ~is_stray & (merged_into != NONE)).sum())
    return Identities(id_of_cluster, Redirects(merged_into, merged_in_run), merge_count, split_count)


def _share_out(memory: Memory, cluster_key: Ints, records: Ints, ids: Ints, home: Ints, is_stray: Flags) -> None:
    """Set the home of each id whose entity has split into the clusters of `records`.

    A stray is a live id none of whose own records is left: it yields to an id that its part held before.
    """
    parent = dict(zip(ids.tolist(), memory.redirects.merged_into[ids].tolist(), strict=True))
    absorbed_in: dict[int, set[int]] = defaultdict(set)
    for child, run in zip(ids.tolist(), memory.redirects.merged_in_run[ids].tolist(), strict=True):
        absorbed_in[parent[child]].add(run)

    own: dict[int, list[tuple[int, int]]] = defaultdict(list)
    holders: dict[int, Counter[int]] = defaultdict(Counter)
    columns = (memory.own_id[records], cluster_key[records], memory.assigned_in_run[records])
    for id_, cluster, run in zip(*(column.tolist() for column in columns), strict=True):
        own[id_].append((cluster, run))
        while id_ != NONE:
            holders[id_][cluster] += 1
            id_ = parent[id_]

    known_size = np.bincount(cluster_key[memory.own_id != NONE])
    for id_, parts in holders.items():
        # The records that held the id before a merge decide first, then the size of each part.
        before = [Counter(cluster for cluster, run in own[id_] if run < merge) for merge in sorted(absorbed_in[id_])]
        since = dict(sorted(own[id_], reverse=True))
        home[id_] = min(
            parts,
            key=lambda c: ([-votes[c] for votes in before], -parts[c], known_size[c], since.get(c, np.inf), c),
        )
        is_stray[id_] = parent[id_] == NONE and not own[id_]
    for id_ in parent.keys() - holders.keys():
        ancestor = parent[id_]
        while ancestor not in holders:
            ancestor = parent[ancestor]
        home[id_] = home[ancestor]
