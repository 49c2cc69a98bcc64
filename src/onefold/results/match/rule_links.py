"""The links that rules would give a new record.

A build finds equal keys in SQL, in the macros `blocks` and `match`. Here they are looked up, into blocks of that form.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints, sorted_distinct
from onefold.plan.schema import Combination, Plan
from onefold.results.match.holders import arrangements, holding_all
from onefold.results.match.record import NewRecord
from onefold.results.match.stored import StoredKeys
from onefold.results.match.tables import stacked
from onefold.rules.links import SCHEMA, links_in_blocks
from onefold.rules.scope import in_scope


def rule_links(plan: Plan, stored: StoredKeys, record: NewRecord, duplicates: Ints) -> pa.Table:
    """The new record's key is the one after the last stored. `duplicates` are its exact duplicates."""
    new, found = len(stored.keys), [SCHEMA.empty_table()]
    first_duplicate = stored.first_duplicates[duplicates].min(initial=new)
    for combination in plan.combinations:
        if combination.within and record.source_rank not in combination.within:
            continue
        if not all(map(record.keys_in, combination.similar)):
            continue
        for rows, name_orders in _blocks(stored, record, combination):
            sharers = np.r_[stored.first_duplicates[rows], first_duplicate]
            if not len(rows) or (not combination.similar and len(sorted_distinct(sharers)) > combination.max_shared):
                continue
            # The block's own records are numbered from zero, with the new one last.
            places = np.arange(len(rows) + 1)
            members = pa.table(
                {
                    "priority": np.full(len(places), combination.priority),
                    "block_key": np.zeros(len(places), dtype=np.int64),
                    "record_key": places,
                    "name_order": name_orders,
                }
            )
            ranks = np.r_[stored.source_ranks[rows], record.source_rank]
            keys = {"record_key": places, "source_rank": ranks, "first_duplicate_key": sharers}
            keys |= {name: stacked(stored.take(rows, [name])[name], record.keys[name]) for name in combination.similar}
            link = _similar_links if combination.similar else _equal_links
            left, right = np.r_[rows, new][link(plan, combination, members, pa.table(keys))]
            found.append(pa.table([np.full(len(left), combination.priority), left, right], schema=SCHEMA))
    return pa.concat_tables(found)


def _blocks(stored: StoredKeys, record: NewRecord, combination: Combination) -> Iterator[tuple[Ints, Ints]]:
    """For each of the record's keys, the representatives that share it, and their `name_order` followed by its own."""
    fields = combination.fields
    holders = [stored.holders(name) for name in fields]
    groups = [next((pair for pair in combination.swappable if name in pair), name) for name in fields]
    for keys in product(*map(record.keys_in, fields)):
        straight, *swapped = (holding_all(holders, order) for order in arrangements(keys, groups))
        rows = sorted_distinct(straight, *swapped)
        if combination.within:
            rows = rows[np.isin(stored.source_ranks[rows], combination.within)]
        # Only whether two records have their names in one order matters.
        yield rows, np.r_[np.where(np.isin(rows, straight), 1, 2), 1].astype(np.int32)


def _equal_links(plan: Plan, combination: Combination, members: pa.Table, keys: pa.Table) -> Ints:
    """Two rows of places."""
    others = np.arange(len(members) - 1)
    links = pa.table({"left_key": others, "right_key": np.full(len(others), len(others))})
    return _ends(links.filter(in_scope(links, members, keys, combination)))


def _similar_links(plan: Plan, combination: Combination, members: pa.Table, keys: pa.Table) -> Ints:
    """The record seeks its partners. Then they seek too, since one that has too many links to none."""
    new, plan = len(members) - 1, plan.model_copy(update={"combinations": [combination]})

    def sought_by(seekers: Ints) -> Ints:
        links = links_in_blocks(plan, members, keys, seekers)
        return _ends(links.filter((pc.field("right_key") == new) & (pc.field("left_key") != new)))

    links = sought_by(np.array([new]))
    # With fewer members than the limit, nobody has too many.
    return sought_by(np.r_[links[0], new]) if links.size and len(members) > combination.max_shared else links


def _ends(links: pa.Table) -> Ints:
    return np.array([links["left_key"].to_numpy(), links["right_key"].to_numpy()])
