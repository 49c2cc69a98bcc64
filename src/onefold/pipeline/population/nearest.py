"""Nearest-neighbour search: a partition holds a range of records and all that share a rare feature with them."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
from scipy import sparse

from onefold.engines import Frame
from onefold.pipeline.population.ranges import in_ranges, summed_over_ranges
from onefold.pipeline.rows import selected
from onefold.scoring.blocking import Names
from onefold.scoring.grams import document_frequencies
from onefold.scoring.nearest import feature_sets, max_frequency, search, unit_vectors
from onefold.scoring.pairs import unpack
from onefold.scoring.population import draws
from onefold.scoring.profile import Profile
from onefold.scoring.totals import Totals

Profiled = Callable[[pa.Table], Profile]


def nearest_pairs(keys: Frame, profiled: Profiled, totals: Totals, names: Names, count: int, share: float) -> Frame:
    """The pairs `(left_key, right_key)` that the records of a sample find."""
    engine = keys.engine
    features = summed_over_ranges(partial(_count, profiled, names), keys, "feature")
    kinds = features.query(
        "select frequency, count(*) as n from frame where is_first group by frequency order by frequency asc"
    )
    most = max_frequency(kinds["frequency"].to_numpy(), kinds["n"].to_numpy(), totals)
    counts = selected(features, ["_partition", "place", "frequency"], "frequency > 1")
    vectors = engine.per_partition(partial(_weigh, profiled, names, most, share), keys=in_ranges(keys), counts=counts)
    sql = """
        select sought._partition, vectors.record_key, vectors.feature, vectors.weight,
            vectors.is_query and vectors._partition = sought._partition as is_query
        from vectors
        inner join (select distinct _partition, feature from vectors where is_query) as sought
            on vectors.feature = sought.feature"""
    return engine.per_partition(partial(_search, totals, count), vectors=engine.sql(sql, vectors=in_ranges(vectors)))


def _count(profiled: Profiled, names: Names, keys: pa.Table) -> pa.Table:
    sets, hashes = feature_sets(profiled(keys), names)
    held = document_frequencies(sets)
    places = np.flatnonzero(held)
    return pa.table({"place": places, "feature": hashes[places].view(np.int64), "frequency": held[places]})


def _weigh(profiled: Profiled, names: Names, most: int, share: float, keys: pa.Table, counts: pa.Table) -> pa.Table:
    profile = profiled(keys)
    sets, hashes = feature_sets(profile, names)
    held = np.ones(len(hashes), dtype=np.int64)
    held[counts["place"].to_numpy()] = counts["frequency"].to_numpy()
    outcomes = unit_vectors(sets, held, most, profile.totals).tocoo()
    records = profile.numbering.keys(profile.representatives[outcomes.row])
    columns = {"record_key": records, "feature": hashes[outcomes.col].view(np.int64), "weight": outcomes.data}
    return pa.table(columns | {"is_query": draws(records) < share})


def _search(totals: Totals, count: int, vectors: pa.Table) -> pa.Table:
    records, rows = np.unique(vectors["record_key"].to_numpy(), return_inverse=True)
    features, columns = np.unique(vectors["feature"].to_numpy(), return_inverse=True)
    matrix = sparse.csr_array((vectors["weight"].to_numpy(), (rows, columns)), shape=(len(records), len(features)))
    left, right = unpack(search(matrix, records, np.unique(rows[vectors["is_query"].to_numpy()]), count, totals))
    return pa.table({"left_key": left, "right_key": right})
