"""What all the scored pairs of two entities say about the pair of records that stands for them in the queue."""

import numpy as np

from onefold.arrays import Floats, Ints
from onefold.scoring.pairs import pack

# Scores are summed as whole numbers, so that the order of the rows does not show.
UNIT = 2.0**30


class Support:
    def __init__(self, cluster_key: Ints, left: Ints, right: Ints, score: Floats) -> None:
        """From all scored pairs."""
        self.cluster_key, self.left, self.right, self.score = cluster_key, left, right, score
        self.is_apart = cluster_key[left] != cluster_key[right]

    def chance(self, left: Ints, right: Ints, score: Floats) -> Floats:
        """That the entities of these pairs are one. The score of their best pair overstates it.

        It is the geometric mean of two estimates: the mean score between the entities, and the pair's share of the odds
        beside the best partners that its records have already.
        """
        count, cluster_key = len(self.cluster_key), self.cluster_key
        # Exact duplicates are not scored, so they do not count.
        is_scored = np.zeros(count, dtype=bool)
        is_scored[self.left] = is_scored[self.right] = True
        sizes = np.bincount(cluster_key[is_scored], minlength=count)[cluster_key]
        between = pack(cluster_key[self.left[self.is_apart]], cluster_key[self.right[self.is_apart]])
        spans, span = np.unique(between, return_inverse=True)
        totals = np.bincount(span, np.rint(self.score[self.is_apart] * UNIT)) / UNIT
        mean = totals[np.searchsorted(spans, pack(cluster_key[left], cluster_key[right]))] / (
            sizes[left] * sizes[right]
        )

        best = np.zeros(count)
        for ends, scores in self._within(np.r_[left, right]):
            np.maximum.at(best, ends, scores)
        odds, one, other = (own / (1 - own).clip(1e-12) for own in (score, best[left], best[right]))
        return np.sqrt(mean * odds / (1 + odds + one + other))

    def typicality(self, left: Ints, right: Ints) -> Floats:
        """For pairs: how well their records match the rest of their own entities."""
        total = np.full(len(self.cluster_key), UNIT)
        for ends, scores in self._within(np.r_[left, right]):
            np.add.at(total, ends, np.rint(scores * UNIT))
        return total[left] / UNIT * total[right] / UNIT

    def _within(self, records: Ints) -> list[tuple[Ints, Floats]]:
        """The scores of these records with others of their entities, where they are the left and the right record."""
        is_wanted = np.zeros(len(self.cluster_key), dtype=bool)
        is_wanted[records] = True
        is_inside = ~self.is_apart & (self.left != self.right)
        found = [(ends, is_inside & is_wanted[ends]) for ends in (self.left, self.right)]
        return [(ends[rows], self.score[rows]) for ends, rows in found]
