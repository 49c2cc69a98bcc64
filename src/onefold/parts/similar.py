"""Rules with `similar`: the members of a block meet, with their keys."""

from functools import partial

from onefold.engines import Frame
from onefold.parts import parted
from onefold.plan.schema import Plan
from onefold.rules.links import links_in_blocks

HELD = """
    select keys.*, _part
    from keys
    inner join (select distinct _part, record_key from members) as held on keys.record_key = held.record_key"""


def similar_in_parts(plan: Plan, members: Frame, keys: Frame) -> Frame:
    engine, members = keys.engine, parted(members, members.count(), "priority", "block_key")
    held = engine.sql(HELD, keys=keys, members=members)
    links = engine.per_part(partial(links_in_blocks, plan), members=members, keys=held)
    return engine.sql("select distinct * from links", links=links)
