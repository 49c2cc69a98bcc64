"""The links of all combinations with `similar`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints
from onefold.keys.duplicates import first_equal_row
from onefold.numbering import Numbering, in_key_order
from onefold.plan.schema import Plan
from onefold.rules.scope import in_scope
from onefold.rules.similar import similar_links

SCHEMA = pa.schema({"priority": pa.int32(), "left_key": pa.int64(), "right_key": pa.int64()})


def links_in_blocks(plan: Plan, members: pa.Table, keys: pa.Table, seekers: Ints | None = None) -> pa.Table:
    """`members` are whole blocks, and `keys` their records.

    A row without `right_key` is a record that is similar to more than `max_shared` others. With `seekers`, which
    are record keys, only the links of these records are found.
    """
    keys = in_key_order(keys)
    numbering, rules, found = Numbering(keys), {rule.name: rule for rule in plan.entity.rules}, [SCHEMA.empty_table()]
    members = numbering.with_places(members, "record_key")
    seekers = None if seekers is None else numbering.places(seekers)
    keys = keys.drop_columns("first_duplicate_key").append_column(
        "first_duplicate_key", [first_equal_row([keys["first_duplicate_key"]], len(keys))]
    )
    for combination in plan.combinations:
        if combination.similar:
            own, rule = members.filter(pc.field("priority") == combination.priority), rules[combination.rule]
            rule = rule.model_copy(update={"similar": {name: rule.similar[name] for name in combination.similar}})
            links, over_shared = similar_links(own, keys, plan.entity, rule, seekers)
            links = links.filter(in_scope(links, own, keys, combination))
            for left, right in (links.columns, (over_shared, pa.nulls(len(over_shared), pa.int64()))):
                found.append(pa.table([np.full(len(left), combination.priority), left, right], schema=SCHEMA))
    return numbering.with_keys(pa.concat_tables(found), "left_key", "right_key")
