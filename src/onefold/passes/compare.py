"""Scoring all pairs in a block."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, encode
from onefold.declaration.passes import Comparison, Passes
from onefold.passes.blocks import typed_values
from onefold.similarity.measures import TOLERANCE, as_objects, at_least, score_all
from onefold.similarity.phonetic import sound_or_spelling

Value = str | None
# The most values scored at a time, which bounds memory when merged records have many values.
STRIP = 512


class FieldScorer:
    """Gives a field's share of the weighted mean, or minus infinity below the field's own threshold."""

    def __init__(self, values: pa.Array, comparison: Comparison, total_weight: float) -> None:
        self._comparison, self._share = comparison, comparison.weight / total_weight
        self._measure = "exact" if comparison.measure == "soundex" else comparison.measure
        codes, distinct = encode(sound_or_spelling(values) if comparison.measure == "soundex" else values)
        self.values: list[Value] = np.append(as_objects(distinct), [None])[codes].tolist()

    def between_records(self, records: list[int]) -> Floats:
        values = [self.values[record] for record in records]
        return self._weighted(self._scores(values, values))

    def between_groups(self, groups: list[Sequence[Value]]) -> Floats:
        """The best pair of values of each two groups. The diagonal means nothing."""
        values = [value for group in groups for value in group]
        if len(values) == len(groups):
            return self._weighted(self._scores(values, values))
        edges = np.cumsum([0, *map(len, groups)])
        best = np.zeros((len(groups), len(groups)))
        first = 0
        while first < len(groups) - 1:
            # A group with more values than a strip gets one to itself, and is never scored against itself.
            end = max(first + 1, int(edges.searchsorted(edges[first] + STRIP, side="right")) - 1)
            scores = self._scores(values[edges[first] : edges[end]], values[edges[first + 1] :])
            scores = np.maximum.reduceat(scores, edges[first:end] - edges[first], axis=0)
            best[first:end, first + 1 :] = np.maximum.reduceat(scores, edges[first + 1 : -1] - edges[first + 1], axis=1)
            first = end
        return self._weighted(np.maximum(best, best.T))

    def _scores(self, left: list[Value], right: list[Value]) -> Floats:
        scores = score_all(self._measure, left, right)
        if self._comparison.blanks != "match_nothing":
            either = np.logical_or if self._comparison.blanks == "match_all" else np.logical_and
            scores[either.outer([value is None for value in left], [value is None for value in right])] = 1
        return scores

    def _weighted(self, scores: Floats) -> Floats:
        # Marked after weighting, since a weight of 0 times infinity is not a number.
        too_low = ~at_least(scores, self._comparison.threshold) if self._comparison.threshold > TOLERANCE else None
        scores *= self._share
        if too_low is not None:
            scores[too_low] = -np.inf
        return scores


def field_scorers(keys: pa.Table, passes: Passes) -> list[FieldScorer]:
    total = sum(comparison.weight for comparison in passes.compare.values())
    return [FieldScorer(typed_values(keys, field), comparison, total) for field, comparison in passes.compare.items()]
