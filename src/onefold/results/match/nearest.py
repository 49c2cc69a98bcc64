"""The stored records that share most of a new one's rare words and trigrams, by the vectors that a build searches."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, ranges, whole
from onefold.results.match.holders import Dictionary
from onefold.results.match.stored import StoredKeys
from onefold.scoring.comparisons import Comparison, keys_of
from onefold.scoring.grams import GRAM_BITS, document_frequencies, rarity_weights
from onefold.scoring.nearest import features_of, max_frequency, unit_vectors
from onefold.scoring.totals import Totals

# A build also pairs a record with those that have it among their own nearest, which would take a search for each.
# Looking further finds most of them.
REACH = 2
GRAMS = 1 << GRAM_BITS


class Nearest:
    def __init__(self, stored: StoredKeys, totals: Totals, comparisons: list[Comparison]) -> None:
        self._comparisons, self._records = comparisons, np.flatnonzero(stored.is_representative)
        sets, hashes = features_of([part.take(self._records) for part in self._parts(stored.keys)])
        counts = document_frequencies(sets)
        feature_counts = np.bincount(counts)
        most = max_frequency(np.arange(len(feature_counts)), feature_counts, totals)
        # A feature matters only if the new record has it too, which makes one holder more.
        self._index = unit_vectors(sets, counts + 1, most, totals).astype(np.float32).T.tocsr()
        self._weights = np.sqrt(rarity_weights(counts + 1, totals.representative_count))
        self._words = Dictionary(hashes[GRAMS:])

    def __call__(self, keys: pa.Table, count: int, is_allowed: Flags | None = None) -> Ints:
        """For one row of keys. `is_allowed` flags the stored records that may be found."""
        sets, hashes = features_of(self._parts(keys))
        words = self._words.positions(hashes[sets.indices[sets.indices >= GRAMS]])
        features = np.r_[sets.indices[sets.indices < GRAMS], words[words >= 0] + GRAMS]
        starts, sizes = self._index.indptr[features], self._index.indptr[features + 1] - self._index.indptr[features]
        cells = ranges(starts, sizes)
        rows, places = np.unique(self._index.indices[cells], return_inverse=True)
        scores = np.bincount(places, self._index.data[cells] * self._weights[features].repeat(sizes))
        found = self._records[rows[np.argsort(-scores, kind="stable")]]
        return (found if is_allowed is None else found[is_allowed[found]])[: REACH * count]

    def _parts(self, keys: pa.Table) -> list[pa.Array]:
        """Each record's first key in each comparison."""
        columns = (whole(keys_of(comparison, keys)) for comparison in self._comparisons)
        return [_first(column) if pa.types.is_list(column.type) else column for column in columns]


def _first(lists: pa.Array) -> pa.Array:
    starts, sizes = lists.offsets.to_numpy()[:-1], pc.list_value_length(lists).fill_null(0).to_numpy()
    return lists.values.take(pa.array(starts, mask=sizes == 0))
