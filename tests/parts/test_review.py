"""The review queue is in parts what it is in one process."""

from functools import partial

import numpy as np
import pyarrow as pa
from entities import entity_of
from parts.test_same_as_whole import frame_of

from onefold.clustering.links import SCORED
from onefold.clustering.overrides import Decisions
from onefold.graphs import components
from onefold.parts.doubts import doubts_in_parts
from onefold.review.doubts import doubts


def test_weak_links_bridges_and_near_misses():
    random, count = np.random.default_rng(4), 900
    left = random.integers(count - 4, size=1200)
    left, right = np.unique([left, left + random.integers(1, 4, len(left))], axis=1)
    score = random.choice([0.2, 0.4, 0.6, 0.8, 0.95], len(left))
    scored, is_link = pa.table({"left_key": left, "right_key": right, "score": score}), score > 0.5
    cluster_key, part_key = components(count, left[is_link], right[is_link]), components(count, left, right) % 7
    records = pa.table({"record_key": np.arange(count), "cluster_key": cluster_key, "part_key": part_key})
    links = scored.filter(is_link).append_column("part_key", [part_key[left[is_link]]])
    links = links.append_column("priority", pa.repeat(SCORED, len(links)))
    links = links.append_column("refused_because", pa.nulls(len(links), pa.string()))
    find = partial(doubts, Decisions(), np.unique(cluster_key), entity_of({"name": {}}, {"a": {}}, scoring=True))

    whole = find(records, links, scored).drop_columns("worth")
    clusters = frame_of(pa.concat_tables([records, links], promote_options="default"), 100)
    found = doubts_in_parts(find, clusters, clusters.engine.sql("from t", t=scored)).read()
    assert set(whole["why"].to_pylist()) == {"weak_link", "bridge", "near_miss"}
    assert found.sort_by("review_rank").drop_columns("review_rank").to_pylist() == whole.to_pylist()
