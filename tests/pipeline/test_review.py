"""The order of the review queue, which is the same in several partitions as in one."""

import numpy as np
import pyarrow as pa
from entities import entity_of, side_table
from pipeline.stages import engine_of

from onefold.clustering.links import SCORED
from onefold.clustering.overrides import Decisions
from onefold.graphs import components
from onefold.pipeline.review import rank_doubts, ranked
from onefold.pipeline.rows import as_table, without_columns
from onefold.plan.schema import Plan


def test_weak_links_bridges_and_near_misses():
    random, count = np.random.default_rng(4), 900
    left = random.integers(count - 4, size=1200)
    left, right = np.unique([left, left + random.integers(1, 4, len(left))], axis=1)
    score = random.choice([0.2, 0.4, 0.6, 0.8, 0.95], len(left))
    scored, is_link = pa.table({"left_key": left, "right_key": right, "score": score}), score > 0.5
    cluster_key, partition_key = components(count, left[is_link], right[is_link]), components(count, left, right) % 7
    records = pa.table({"record_key": np.arange(count), "cluster_key": cluster_key, "partition_key": partition_key})
    links = scored.filter(is_link).append_column("partition_key", [partition_key[left[is_link]]])
    links = links.append_column("priority", pa.repeat(SCORED, len(links)))
    links = links.append_column("refused_because", pa.nulls(len(links), pa.string()))
    records = records.append_column("group_size", [np.bincount(cluster_key)[cluster_key]])
    for name in ("cluster_key", "group_size"):
        links = links.append_column(name, records[name].take(links["left_key"]))
    plan, engine = Plan.model_construct(), engine_of(100)
    plan.__dict__["entity"] = entity_of({"name": {}}, {"a": {}}, scoring=True)

    def queue(*dropped):
        tables = (records, side_table("overrides"), records, links, scored)
        frames = [engine.sql("from t order by hash(t)", t=without_columns(table, *dropped)) for table in tables]
        return as_table(rank_doubts(plan, *frames)).sort_by("review_rank").to_pylist()

    whole = queue("partition_key")
    assert {row["why"] for row in whole} == {"weak_link", "bridge", "near_miss"}
    assert queue() == whole


def test_typical_levels_come_first_and_the_queue_is_varied():
    levels = ["rare", *["typo"] * 30, *["nickname"] * 20]
    keys, engine = np.arange(2 * len(levels)), engine_of(1000)
    scores = {"left_key": keys[::2], "right_key": keys[1::2], "score": [0.4, *[0.35] * 50], "name_evidence": levels}
    records = engine.sql("from t", t=pa.table({"record_key": keys, "cluster_key": keys}))
    scored = engine.sql("from t", t=pa.table(scores))
    links = engine.sql(
        "select *, 0 as priority, '' as refused_because, 0 as cluster_key, 0 as group_size from t limit 0", t=scored
    )
    found = as_table(ranked(entity_of({"name": {}}, {"a": {}}, scoring=True), Decisions(), records, links, scored))
    assert [levels[key // 2] for key in found["left_key"].to_pylist()[:4]] == ["typo", "nickname", "typo", "nickname"]
