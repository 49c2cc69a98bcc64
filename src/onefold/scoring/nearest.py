"""For each record, the few others that share most of its rare words and trigrams."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import Flags, Ints, run_starts
from onefold.scoring import levels
from onefold.scoring.grams import holders, rarity_weights, trigrams, words
from onefold.scoring.pairs import distinct, pack
from onefold.scoring.profile import Column, Profile
from onefold.threads import in_threads

# The work of a search is the number of (record, record, shared feature) triples.
WORK_PER_RECORD = 60
LEAST_WORK = 20_000_000
WORK_PER_BATCH = 1 << 20
FEW_FIELDS = 3


def spelled_columns(profile: Profile) -> list[list[Column]]:
    """The sets of aspects to search on. Records with many fields are found by those that have no typo."""
    texts = [column for column in profile.columns if column.aspect.scale is levels.TEXTS]
    titles = [column for column in texts if column.aspect.is_title]
    if titles:
        return [titles, texts] if len(texts) > 1 else [titles]
    others = [column for column in profile.columns if column.aspect.scale not in (levels.EXACT, levels.NUMBERS)]
    return [others] if 0 < len({column.aspect.field for column in others}) <= FEW_FIELDS else []


def nearest_pairs(profile: Profile, count: int, anchors: Flags | None = None) -> Ints:
    """Packed pairs; with `anchors`, only those that an anchor finds and is the lesser record of."""
    found: list[Ints] = []
    seekers = (
        np.arange(len(profile.representatives)) if anchors is None else np.flatnonzero(anchors[profile.representatives])
    )
    for columns in spelled_columns(profile):
        found += _search(profile, _features(profile, columns), seekers, count)
    pairs = distinct(found)
    return pairs if anchors is None else pairs[anchors[pairs >> 32]]


def _features(profile: Profile, columns: list[Column]) -> sparse.csr_array:
    """Unit vectors of the representatives, less the features that are too common to search on or held only once."""
    records = profile.representatives
    parts = [column.values.texts.take(pa.array(codes := column.codes[records], mask=codes < 0)) for column in columns]
    parts = [pc.utf8_slice_codeunits(part.fill_null(""), 0, 300 // len(parts) + 40) for part in parts]
    texts = pc.binary_join_element_wise(*parts, " ")
    sets = sparse.hstack([trigrams(texts), words(texts).astype(np.float32)], format="csr")
    counts = holders(sets)
    weights = rarity_weights(counts, len(records))
    lengths = np.sqrt(sets @ weights).clip(1e-6)
    features = np.bincount(counts)
    work = np.cumsum(features * np.arange(len(features)) ** 2)
    most = np.searchsorted(work, max(WORK_PER_RECORD * len(records), LEAST_WORK), side="right") - 1
    sets.data = np.where((counts > 1) & (counts <= most), np.sqrt(weights), 0)[sets.indices]
    sets.data /= np.repeat(lengths, np.diff(sets.indptr))
    sets.eliminate_zeros()
    return sets


def _search(profile: Profile, vectors: sparse.csr_array, seekers: Ints, count: int) -> list[Ints]:
    records, index = profile.representatives, vectors.T.tocsr()
    work = np.cumsum((vectors.sign() @ np.diff(index.indptr))[seekers])

    def search(batch: Ints) -> Ints:
        scores = (vectors[batch] @ index).tocoo()
        left, right = records[batch][scores.row], records[scores.col]
        kept = (left != right) & profile.may_match(left, right)
        # Row, falling score and column in one number: sorting it is much faster than sorting by three.
        distance = (255 * (1 - np.sqrt(scores.data[kept].clip(0, 1)))).astype(np.int64)
        ranked = np.sort(scores.row[kept].astype(np.int64) << 40 | distance << 32 | right[kept])
        rows = ranked >> 40
        best = np.ones(len(rows), dtype=bool)
        best[count:] = rows[count:] != rows[:-count]
        return pack(records[batch][rows[best]], ranked[best] & 0xFFFFFFFF)

    return in_threads(search, np.split(seekers, np.flatnonzero(run_starts(work // WORK_PER_BATCH))[1:]))
