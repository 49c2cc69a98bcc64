"""The links of rules with `similar`: the members of each block are compared."""

from functools import partial

from onefold.engines import Frame
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.rows import Rows, selected
from onefold.plan.schema import Plan
from onefold.rules.links import links_in_blocks


def link_similar(plan: Plan, keys: Frame, blocks: Frame) -> Rows:
    combinations = [combination for combination in plan.combinations if combination.similar]
    # A record with several names may have them in another order in each of its blocks.
    swapped = any(combination.only_swapped for combination in combinations)
    name_order = "max(name_order) over (partition by priority, record_key) as name_order" if swapped else "name_order"
    priorities = ", ".join(str(combination.priority) for combination in combinations)
    sql = f"select priority, block_key, record_key, {name_order} from blocks where priority in ({priorities})"
    fields = dict.fromkeys(field for combination in combinations for field in combination.similar)

    partitions = partitions_for(keys.engine, keys.count())
    members = partitions.by_block(keys.engine.sql(sql, blocks=blocks), "priority", "block_key")
    compared = partitions.following(
        selected(keys, ["record_key", "source_rank", "first_duplicate_key", *fields]), "record_key", members
    )
    return partitions.distinct(partitions.run(partial(links_in_blocks, plan), members=members, keys=compared))
