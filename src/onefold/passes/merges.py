"""Merging one pair at a time under the constraints, with a log of every merge and refusal."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
import pyarrow as pa

from onefold.arrays import run_starts
from onefold.clustering.constraints import Refusal
from onefold.clustering.groups import Groups
from onefold.similarity.measures import TOLERANCE

# Refusals logged for one record. A block of records that may not merge would otherwise log every pair.
MOST_REFUSALS = 20
LINK = np.dtype([("left_key", np.int64), ("right_key", np.int64), ("score", np.float64), ("refusal", np.int8)])

# The values that a group holds on each dimension of the constraints.
Claimed = dict[int, frozenset[int]]
Match = tuple[int, float]
Ends = Callable[[int], tuple[int, int]]


class Merges:
    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._parents: list[int] = groups.labels.tolist()
        self._links: list[tuple[int, int, float, int]] = []
        self._is_constrained = bool(groups.constraints)
        self._has_hierarchy = Refusal.PARENT in groups.constraints.kind_of_dimension
        self._held = groups.holdings().values
        self._merged_claims: dict[int, Claimed] = {}
        self._first_claims = lru_cache(maxsize=1 << 14)(self._read_claims)

    def group_of(self, record: int) -> int:
        """The least record of the record's group."""
        parents = self._parents
        while (parent := parents[record]) != record:
            parents[record] = record = parents[parent]
        return record

    def choose(self, record: int, matches: Iterable[Match], ends: Ends | None = None) -> Match | None:
        """The first match that the record may join. None if an equally good match conflicts with it, which is a tie.

        Of two matches that `parent` keeps apart, the better one is taken.
        `ends` gives the two records to name in a refusal, where they are not the record and its match.
        """
        if not self._is_constrained:
            return next(iter(matches), None)
        chosen: Match | None = None
        refused: list[tuple[int, float, Refusal]] = []
        own = self._claims(record)
        for other, score in matches:
            if chosen and abs(score - chosen[1]) > TOLERANCE:
                if score > chosen[1] and self._is_alternative(own, chosen[0], other):
                    refused.append((*chosen, Refusal.PARENT))
                    chosen = other, score
                continue
            if refusal := self._refusal(own, self._claims(other)):
                refused.append((other, score, refusal))
            elif not chosen:
                chosen = other, score
                if self.group_of(other) == self.group_of(record):
                    break
            elif self._refusal(self._claims(chosen[0]), self._claims(other)):
                refused[:0] = [(*chosen, Refusal.TIE), (other, score, Refusal.TIE)]
                chosen = None
                break
        for other, score, refusal in refused[:MOST_REFUSALS]:
            self._links.append((*(ends(other) if ends else (record, other)), score, refusal))
        return chosen

    def merge(self, one: int, other: int, score: float) -> bool:
        """Merge the groups of two records; false if they are one already."""
        kept, lost = sorted((self.group_of(one), self.group_of(other)))
        if kept == lost:
            return False
        if self._is_constrained:
            claims = dict(self._claims(kept))
            for dimension, values in self._claims(lost).items():
                claims[dimension] = values.union(claims.get(dimension, ()))
            self._merged_claims.pop(lost, None)
            if claims != self._first_claims(kept):
                self._merged_claims[kept] = claims
        self._parents[lost] = kept
        self._links.append((one, other, score, Refusal.NONE))
        return True

    def finish(self) -> pa.Table:
        """Merge the groups, and give each link once. A refusal is dropped if its records were merged later."""
        links = np.array(self._links, dtype=LINK)
        ends = links["left_key"], links["right_key"]
        links["left_key"], links["right_key"] = np.minimum(*ends), np.maximum(*ends)
        links["score"] = links["score"].round(12)
        accepted = links["refusal"] == Refusal.NONE
        self._groups.force(links["left_key"][accepted], links["right_key"][accepted])
        labels = self._groups.labels
        links = links[accepted | (labels[links["left_key"]] != labels[links["right_key"]])]
        links = links[np.lexsort([links["right_key"], links["left_key"]])]
        links = links[run_starts(links["left_key"], links["right_key"])]
        return pa.table({name: np.ascontiguousarray(links[name]) for name in LINK.names or ()})

    def _is_alternative(self, own: Claimed, chosen: int, other: int) -> bool:
        """Whether `other` is above or below `chosen` in a hierarchy, and open to a record with these claims."""
        if not self._has_hierarchy:
            return False
        claims = self._claims(other)
        return self._refusal(self._claims(chosen), claims) == Refusal.PARENT and not self._refusal(own, claims)

    def _claims(self, record: int) -> Claimed:
        group = self.group_of(record)
        return self._merged_claims.get(group) or self._first_claims(group)

    def _read_claims(self, group: int) -> Claimed:
        claims: Claimed = {}
        for value in self._held.indices[self._held.indptr[group] : self._held.indptr[group + 1]].tolist():
            dimension = self._groups.constraints.dimension_of_value.item(value)
            claims[dimension] = frozenset((value, *claims.get(dimension, ())))
        return claims

    def _refusal(self, one: Claimed, other: Claimed) -> Refusal:
        """`Holdings.refusals` for a single pair, where sparse matrices would cost a hundred times more."""
        refusal = 0
        for dimension, values in one.items():
            if (others := other.get(dimension)) and not (values <= others or others <= values):
                refusal = max(refusal, self._groups.constraints.kind_of_dimension.item(dimension))
        return Refusal(refusal) if refusal else Refusal.NONE
