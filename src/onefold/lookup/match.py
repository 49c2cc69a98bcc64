"""The best match of each input row, for lookups with a fuzzy or cleansed key."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, Ints, whole
from onefold.declaration.lookup import Key, Side
from onefold.keys.duplicates import first_equal_row
from onefold.similarity import at_least, soundex
from onefold.similarity.bounds import JaroWinkler, NormalisedLevenshtein
from onefold.similarity.join import Column, Join, distinct, shared_blocks
from onefold.similarity.measures import fold_case
from onefold.similarity.scan import BATCH, Pairs

BOUNDS = {"levenshtein": NormalisedLevenshtein, "jaro_winkler": JaroWinkler}


class Matches(NamedTuple):
    """One entry per input row: the first best lookup row (or -1), its score out of 100, and how many tie for it."""

    row: Ints
    score: Floats
    ties: Ints


def comparable(
    values: pa.Array | pa.ChunkedArray, key: Key, side: Side, surveyed: Counter[str] | None = None
) -> pa.Array:
    """The text that is compared; null where nothing can match."""
    if key.type:
        # The cleansers are slow to load, and most lookups need none.
        from onefold.keys.cleanse import clean_values

        values = clean_values(whole(values), key.field(side), surveyed)
    values = whole(values).cast(pa.large_string())
    values = pc.if_else(pc.equal(pc.utf8_trim_whitespace(values), ""), None, values)
    if key.match == "soundex":
        return soundex(values)
    return values if key.match == "exact" else fold_case(values)


def best_matches(inputs: Sequence[pa.Array], references: Sequence[pa.Array], keys: Sequence[Key]) -> Matches:
    """Each side has one array from `comparable` per key. The lookup rows come in order of preference."""
    count = len(inputs[0])
    equal = [(own, other) for own, other, key in zip(inputs, references, keys, strict=True) if key.match not in BOUNDS]
    input_blocks, reference_blocks = shared_blocks([(_presence(inputs), _presence(references)), *equal])
    first = first_equal_row(inputs, count)
    queried = np.flatnonzero((first == np.arange(count)) & (input_blocks >= 0))
    listed = np.flatnonzero(np.isin(reference_blocks, input_blocks[queried]))
    columns = [
        Column.of(BOUNDS[key.match](key.threshold / 100), own.take(queried), other.take(listed))
        for own, other, key in zip(inputs, references, keys, strict=True)
        if key.match in BOUNDS
    ]
    join = Join(input_blocks[queried], reference_blocks[listed], columns)
    queries, entries, sums = _best_pairs(join, len(queried))

    first_of_entry = np.full(join.entry_count, len(references[0]))
    np.minimum.at(first_of_entry, join.entry_of, listed)
    sizes = np.bincount(join.entry_of, minlength=join.entry_count)
    # The mean over the fuzzy keys, of which Soundex keys can only have scored in full.
    scores = 100 - 100 * (len(columns) - sums) / max(sum(key.is_fuzzy for key in keys), 1)
    best = choose_best(count, queried[queries], Matches(first_of_entry[entries], scores, sizes[entries]))
    return Matches(best.row[first], best.score[first], best.ties[first])


def choose_best(count: int, inputs: Ints, candidates: Matches) -> Matches:
    """For each of `count` inputs, its candidate with the top score; of those that tie, the first lookup row.

    `inputs` gives the input that each candidate belongs to.
    """
    top, row = np.zeros(count), np.full(count, np.iinfo(np.int64).max)
    np.maximum.at(top, inputs, candidates.score)
    is_top = at_least(candidates.score, top[inputs])
    np.minimum.at(row, inputs[is_top], candidates.row[is_top])
    ties = np.bincount(inputs[is_top], candidates.ties[is_top], minlength=count).astype(np.int64)
    return Matches(np.where(ties > 0, row, -1), top.round(9), ties)


def _presence(columns: Sequence[pa.Array]) -> pa.Array:
    """The same value for all rows that have every key, and null for the rest."""
    lacking = np.any([column.is_null().to_numpy(zero_copy_only=False) for column in columns], axis=0)
    return pa.array(np.zeros(len(lacking), dtype=np.int8), mask=lacking)


def _best_pairs(join: Join, query_count: int) -> Pairs:
    """Each query's best entries. The best score so far is its floor, so a good match shortens the search."""
    best = np.full(query_count, -np.inf)
    held, fresh = [Pairs(np.zeros(0, dtype=np.int64), np.zeros(0, dtype=np.int64), np.zeros(0))], 0

    def still_best(pairs: Pairs) -> Pairs:
        return pairs.where(at_least(pairs.scores, best[pairs.queries]))

    for pairs in join.search(best.take):
        np.maximum.at(best, pairs.queries, pairs.scores)
        held.append(still_best(pairs))
        fresh += len(held[-1].queries)
        if fresh > max(BATCH, len(held[0].queries)):
            held, fresh = [still_best(distinct(held, join.entry_count))], 0
    return still_best(distinct(held, join.entry_count))
