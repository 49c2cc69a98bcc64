"""The review: its pairs are found in the parts that were clustered, and ranked over all."""

from onefold.engines import Frame, Step
from onefold.parts import selected
from onefold.review.doubts import LINK_COLUMNS, RANKING, RECORD_COLUMNS

SCORED = """
    select scored.left_key, scored.right_key, scored.score, clusters._part
    from scored inner join clusters on scored.left_key = clusters.record_key"""


def doubts_in_parts(find: Step, clusters: Frame, scored: Frame) -> Frame:
    engine = clusters.engine
    clusters = engine.sql("select *, part_key as _part from clusters", clusters=clusters)
    found = engine.per_part(
        find,
        records=selected(clusters, [*RECORD_COLUMNS, "_part"], "record_key is not null"),
        links=selected(clusters, [*LINK_COLUMNS, "_part"], "record_key is null"),
        scored=engine.sql(SCORED, scored=scored, clusters=clusters),
    )
    order = ", ".join(f"{name} {direction.removesuffix('ending')}" for name, direction in RANKING)
    sql = "select left_key, right_key, why, score, place + 1 as review_rank from found"
    return engine.sql(sql, found=engine.numbered(found, order, "place"))
