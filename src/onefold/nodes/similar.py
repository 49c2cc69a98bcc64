"""int_E__similar."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_plan
from onefold.parts import fits, selected
from onefold.rules.links import SCHEMA, links_in_blocks


def build(context: Context, plan: Frame, keys: Frame, blocks: Frame) -> pa.Table | Frame:
    planned, engine = read_plan(plan), keys.engine
    build = stamps.common_build(planned, keys, blocks)
    combinations = [combination for combination in planned.combinations if combination.similar]
    if not combinations:
        return stamps.stamped(SCHEMA.empty_table(), planned, build)

    # A record with several names may have them in another order in each of its blocks.
    swapped = any(combination.only_swapped for combination in combinations)
    name_order = "max(name_order) over (partition by priority, record_key) as name_order" if swapped else "name_order"
    priorities = ", ".join(str(combination.priority) for combination in combinations)
    sql = f"select priority, block_key, record_key, {name_order} from blocks where priority in ({priorities})"
    members = engine.sql(sql, blocks=blocks)
    fields = dict.fromkeys(field for combination in combinations for field in combination.similar)
    keys = selected(keys, ["record_key", "source_rank", "twin_key", *fields])
    if fits(engine, keys.count()):
        return stamps.stamped(links_in_blocks(planned, members.read(), keys.read()), planned, build)

    from onefold.parts.similar import similar_in_parts

    return stamps.stamped(similar_in_parts(planned, members, keys), planned, build)
