"""int_E__similar."""

import numpy as np
import pyarrow as pa

from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_keys, read_plan
from onefold.rules.scope import in_scope

SCHEMA = pa.schema({"priority": pa.int32(), "left_key": pa.int64(), "right_key": pa.int64()})


def build(context: Context, plan: Frame, keys: Frame, blocks: Frame) -> pa.Table:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, blocks)
    found = [SCHEMA.empty_table()]
    if combinations := [combination for combination in planned.combinations if combination.similar]:
        from onefold.rules.similar import similar_links

        table = read_keys(keys, [field for combination in combinations for field in combination.similar])
        rules = {rule.name: rule for rule in planned.entity.rules}
        for combination in combinations:
            members = blocks.read(["block_key", "record_key", "name_order"], f"priority = {combination.priority}")
            rule = rules[combination.rule]
            rule = rule.model_copy(update={"similar": {name: rule.similar[name] for name in combination.similar}})
            links, over_shared = similar_links(members, table, planned.entity, rule)
            links = links.filter(in_scope(links, members, table, combination))
            for left, right in (links.columns, (over_shared, pa.nulls(len(over_shared), pa.int64()))):
                found.append(pa.table([np.full(len(left), combination.priority), left, right], schema=SCHEMA))
    return stamps.stamped(pa.concat_tables(found), planned, build)
