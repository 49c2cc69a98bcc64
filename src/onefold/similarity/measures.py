"""Measures between texts. They count characters, not bytes, and fold nothing.

All but `score_all` compare the values at each position of two equally long arrays, which hold no null.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import DTypeLike, NDArray
from rapidfuzz.distance import DamerauLevenshtein, Jaro, JaroWinkler, Levenshtein
from rapidfuzz.process import cdist, cpdist

from onefold.arrays import Flags, Floats, Ints

# Arrow strings, or a numpy array of `str` objects, which is faster when the same values are compared many times.
type Texts = pa.Array | pa.ChunkedArray | NDArray[np.object_]

# Scores are ratios of small integers, so two that differ by less than this are equal but for rounding.
TOLERANCE = 1e-9
BATCH = 1 << 16
SCORERS: dict[str, dict[str, Any]] = {
    "exact": {"scorer": Levenshtein.normalized_similarity, "score_cutoff": 1},
    "levenshtein": {"scorer": Levenshtein.normalized_similarity},
    "damerau": {"scorer": DamerauLevenshtein.normalized_similarity},
    "jaro": {"scorer": Jaro.similarity},
    "jaro_winkler": {"scorer": JaroWinkler.similarity},
}


def at_least(scores: Floats, bound: float | Floats) -> Flags:
    """`scores >= bound`, inclusive in spite of rounding: in floats, 1 - 7/100 is below 0.93."""
    return scores >= bound - TOLERANCE


def fold_case(texts: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Through upper case, so that both Greek sigmas meet, and with ß spelt as its capitals are."""
    return pc.replace_substring(pc.utf8_lower(pc.utf8_upper(texts)), "ß", "ss")


def as_objects(texts: Texts) -> NDArray[np.object_]:
    return texts if isinstance(texts, np.ndarray) else texts.to_numpy(zero_copy_only=False)


def levenshtein(left: Texts, right: Texts, cutoff: int | None = None) -> Ints:
    """The fewest insertions, deletions and substitutions; `cutoff + 1` for any number above `cutoff`."""
    return _pairwise(Levenshtein.distance, left, right, np.int32, cutoff)


def damerau(left: Texts, right: Texts, cutoff: int | None = None) -> Ints:
    """As `levenshtein`, but swapping two neighbours is one edit."""
    return _pairwise(DamerauLevenshtein.distance, left, right, np.int32, cutoff)


def jaro_winkler(left: Texts, right: Texts) -> Floats:
    """From 0 to 1. Above a Jaro score of 0.7, each of up to four shared first characters closes a tenth of the gap."""
    return _pairwise(JaroWinkler.similarity, left, right, np.float64)


def score_all(measure: str, left: Sequence[Any], right: Sequence[Any]) -> Floats:
    """Every left value against every right one, from 0 to 1, by one of `SCORERS`. None scores 0."""
    scores = cdist(left, right, dtype=np.float64, **SCORERS[measure])
    if None in left:
        # Before version 4, rapidfuzz leaves these rows as it found them in memory.
        scores[[value is None for value in left]] = 0
    return scores


def _pairwise(
    scorer: Callable[..., Any], left: Texts, right: Texts, dtype: DTypeLike, cutoff: int | None = None
) -> NDArray[Any]:
    result: NDArray[Any] = np.empty(len(left), dtype=dtype)
    # In batches, so that the Python strings stay few and in the cache.
    for start in range(0, len(left), BATCH):
        batch = slice(start, start + BATCH)
        one, other = as_objects(left[batch]).tolist(), as_objects(right[batch]).tolist()
        result[batch] = cpdist(one, other, scorer=scorer, score_cutoff=cutoff, dtype=result.dtype)
    return result
