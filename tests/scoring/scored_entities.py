"""Scoring from rows to clusters, without dbt."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from entities import entity_of, keys_of

from onefold.clustering.overrides import Decisions
from onefold.clustering.score_links import Scored
from onefold.pipeline.resolve import resolve
from onefold.scoring import Whole, idle_in, learn

NO_RULE_LINKS = pa.schema(dict.fromkeys(("priority", "left_key", "right_key"), pa.int64())).empty_table()


class Run(NamedTuple):
    keys: pa.Table
    model: pa.Table
    pairs: pa.Table
    clusters: np.ndarray


def declared(types, sources=None, scoring=True):
    return entity_of({name: {"type": kind} for name, kind in types.items()}, sources or {"a": {}}, scoring=scoring)


def rows_of(records, entity):
    names = [f"{s}:{i}" for s, i in zip(records["source"].to_pylist(), records["record_id"].to_pylist(), strict=True)]
    return list(zip(names, *(records[name].to_pylist() for name in entity.fields), strict=True))


def run(entity, rows):
    keys = keys_of(entity, rows)
    whole = Whole(lambda: keys, entity)
    model = learn(whole)
    scored = Scored(whole.without(idle_in(model)).profile, model, whole.scored(model))
    return Run(keys, model, scored.pairs, resolve(keys, entity, [], NO_RULE_LINKS, Decisions(), scored).cluster_key)


def precision_and_recall(records, result):
    labels = dict(zip(records["record_id"].to_pylist(), records["entity"].to_pylist(), strict=True))
    truth = np.array([int(labels[record_id]) for record_id in result.keys["record_id"].to_pylist()])

    def pairs(groups):
        sizes = np.unique(groups, return_counts=True)[1]
        return (sizes * (sizes - 1)).sum()

    hits = pairs(truth * len(truth) + result.clusters)
    return hits / pairs(result.clusters), hits / pairs(truth)
