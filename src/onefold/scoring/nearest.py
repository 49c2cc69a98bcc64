"""For each record, the few others that share most of its rare words and trigrams."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import Hashes, Ints, run_starts
from onefold.declaration.entity import Entity
from onefold.scoring import levels
from onefold.scoring.comparisons import comparisons_of
from onefold.scoring.grams import document_frequencies, rarity_weights, trigrams, words
from onefold.scoring.pairs import pack
from onefold.scoring.profile import Profile
from onefold.scoring.totals import Totals
from onefold.threads import in_threads

# The work of a search is the number of (record, record, shared feature) triples.
WORK_PER_RECORD = 60
LEAST_WORK = 20_000_000
WORK_PER_BATCH = 1 << 20
FEW_FIELDS = 3
# Weights are whole numbers, on this scale, so that their sums are the same in any order.
UNIT = 4000


def spelled_comparisons(entity: Entity) -> list[tuple[str, ...]]:
    """The sets of comparisons to search on. Records with many fields are found by those that have no typo."""
    comparisons = comparisons_of(entity)
    texts = [comparison for comparison in comparisons if comparison.scale is levels.TEXTS]
    if titles := [comparison for comparison in texts if comparison.is_title]:
        chosen = [titles, texts] if len(texts) > 1 else [titles]
    else:
        others = [
            comparison
            for comparison in comparisons
            if comparison.scale not in (levels.EXACT, levels.NUMBERS, levels.DISTANCES)
        ]
        chosen = [others] if 0 < len({comparison.field for comparison in others}) <= FEW_FIELDS else []
    return [tuple(comparison.name for comparison in each) for each in chosen]


def search_vectors(profile: Profile) -> list[sparse.csr_array]:
    """For a profile of all records, the vectors of each set of comparisons to search on."""
    found = []
    for names in spelled_comparisons(profile.entity):
        sets, _ = feature_sets(profile, names)
        counts = document_frequencies(sets)
        feature_counts = np.bincount(counts)
        most = max_frequency(np.arange(len(feature_counts)), feature_counts, profile.totals)
        found.append(unit_vectors(sets, counts, most, profile.totals).copy())
    return found


def feature_sets(profile: Profile, names: tuple[str, ...]) -> tuple[sparse.csr_array, Hashes]:
    """A row per representative and a column per trigram, word and pair of words; and a hash of each column."""
    records, columns = profile.representatives, profile.columns_named(names)
    parts = [column.values.texts.take(pa.array(codes := column.codes[records], mask=codes < 0)) for column in columns]
    return features_of(parts)


def features_of(parts: list[pa.Array]) -> tuple[sparse.csr_array, Hashes]:
    """`feature_sets` for one array of keys per comparison."""
    parts = [pc.utf8_slice_codeunits(part.fill_null(""), 0, 300 // len(parts) + 40) for part in parts]
    texts = pc.binary_join_element_wise(*parts, " ")
    grams, (word_sets, word_hashes) = trigrams(texts), words(texts)
    sets = sparse.hstack([grams, word_sets.astype(np.float32)], format="csr")
    return sets, np.r_[np.arange(grams.shape[1], dtype=np.uint64), word_hashes]


def max_frequency(holder_counts: Ints, feature_counts: Ints, totals: Totals) -> int:
    """How common a feature may be and still be searched on, given how many features have each ascending count."""
    work = np.cumsum(feature_counts * np.square(holder_counts, dtype=np.float64))
    too_common = holder_counts[work > max(WORK_PER_RECORD * totals.representative_count, LEAST_WORK)]
    return int(too_common[0]) - 1 if len(too_common) else totals.representative_count


def unit_vectors(sets: sparse.csr_array, counts: Ints, most: int, totals: Totals) -> sparse.csr_array:
    """The sets weighted in place, less the features that are too common to search on or held only once."""
    weights = np.rint(16 * rarity_weights(counts, totals.representative_count))
    lengths = np.sqrt(sets @ weights).clip(1e-6)
    sets.data = np.where((counts > 1) & (counts <= most), UNIT * np.sqrt(weights), 0)[sets.indices]
    sets.data /= np.repeat(lengths, np.diff(sets.indptr))
    sets.data = np.rint(sets.data)
    sets.eliminate_zeros()
    return sets


def search(vectors: sparse.csr_array, records: Ints, seekers: Ints, count: int, totals: Totals) -> Ints:
    """Packed pairs of each seeker and its nearest. `records` are the keys of the rows, and `seekers` are rows."""
    index = vectors.T.tocsr()
    work = np.cumsum((vectors.sign() @ np.diff(index.indptr))[seekers])

    def nearest(batch: Ints) -> Ints:
        scores = (vectors[batch] @ index).tocoo()
        left, right = records[batch][scores.row], records[scores.col]
        kept = (left != right) & totals.may_match(left, right)
        # Row, falling score and column in one number: sorting it is much faster than sorting by three.
        distance = (255 * (1 - (np.sqrt(scores.data[kept]) / UNIT).clip(0, 1))).astype(np.int64)
        ranked = np.sort(scores.row[kept].astype(np.int64) << 40 | distance << 32 | right[kept])
        rows = ranked >> 40
        best = np.ones(len(rows), dtype=bool)
        best[count:] = rows[count:] != rows[:-count]
        return pack(records[batch][rows[best]], ranked[best] & 0xFFFFFFFF)

    return np.concatenate(
        in_threads(nearest, np.split(seekers, np.flatnonzero(run_starts(work // WORK_PER_BATCH))[1:]))
    )
