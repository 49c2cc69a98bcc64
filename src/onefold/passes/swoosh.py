"""T-Swoosh: a match merges two records, and the merged record is matched again with all its members' values."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from onefold.arrays import Flags, Floats, Ints
from onefold.passes.blocks import blocks_of
from onefold.passes.compare import FieldScorer, Value
from onefold.passes.merges import Merges
from onefold.similarity.measures import at_least


class Swoosh:
    """A merged record is named by its first member, and takes part in the blocks of all its members."""

    def __init__(self, merges: Merges, scorers: list[FieldScorer], threshold: float, labels: Ints) -> None:
        self._merges, self._scorers, self._threshold = merges, scorers, threshold
        self.is_master: Flags = np.ones(len(labels), dtype=bool)
        self.scores: Floats = np.ones(len(labels))
        # For each field, the distinct values of the merged records that have more than one.
        self._remembered: list[dict[int, set[Value]]] = [{} for _ in scorers]
        # The clock counts block runs. A block runs again if one of its merged records has changed since its last run.
        self._clock = 0
        self._changed_at = [0] * len(labels)
        for record in np.flatnonzero(labels != np.arange(len(labels))).tolist():
            self._absorb(int(labels[record]), record)

    def run_pass(self, numbers: Ints) -> None:
        blocks = list(blocks_of(numbers, np.arange(len(numbers))))
        run_at = [-1] * len(blocks)
        is_settled = False
        while not is_settled:
            is_settled = True
            for number, records in enumerate(blocks):
                # Each merged record, with its first member in this block.
                members = {self._merges.group_of(record): record for record in reversed(records)}
                if len(members) > 1 and max(map(self._changed_at.__getitem__, members)) > run_at[number]:
                    run_at[number] = self._clock = self._clock + 1
                    self._run_block(dict(sorted(members.items())))
                    is_settled = False

    def _run_block(self, members: dict[int, int]) -> None:
        groups = list(members)
        shares = np.empty((len(self._scorers), len(groups), len(groups)))
        for field, scorer in enumerate(self._scorers):
            shares[field] = scorer.between_groups(self._values(field, groups))
        block = _Block(list(members.values()), shares)
        matched = at_least(block.first_totals, self._threshold) & np.tri(len(groups), k=-1, dtype=bool)
        candidates = set(matched.any(axis=1).nonzero()[0].tolist())
        for arrival in range(min(candidates, default=len(groups)), len(groups)):
            place = arrival
            while place in candidates:
                totals = shares[:, place].sum(axis=0)
                others = at_least(totals, self._threshold).nonzero()[0].tolist()
                earlier = (other for other in others if other <= arrival and other != place)
                matches = ((block.records[other], totals.item(other)) for other in earlier)
                if not (chosen := self._merges.choose(block.records[place], matches, partial(block.closest, place))):
                    candidates.update(others)
                    break
                partner, score = chosen
                self._merges.merge(*block.closest(place, partner), score)
                place, lost = block.merge(place, partner)
                self._absorb(groups[place], groups[lost])
                self.scores[groups[lost]] = score
                candidates.add(place)

    def _values(self, field: int, groups: list[int]) -> list[Sequence[Value]]:
        own, remembered = self._scorers[field].values, self._remembered[field]
        return [tuple(remembered[group]) if group in remembered else (own[group],) for group in groups]

    def _absorb(self, kept: int, lost: int) -> None:
        self._changed_at[kept] = self._clock
        for scorer, remembered in zip(self._scorers, self._remembered, strict=True):
            one = remembered.get(kept) or {scorer.values[kept]}
            other = remembered.pop(lost, None) or {scorer.values[lost]}
            if len(one) < len(other):
                one, other = other, one
            one |= other
            if len(one) > 1:
                remembered[kept] = one


class _Block:
    """Each field's share of the score between the records of a block. A merged record keeps the earlier place."""

    def __init__(self, records: list[int], shares: Floats) -> None:
        self.records, self.first_totals, self._shares = records, shares.sum(axis=0), shares
        self._places = {record: place for place, record in enumerate(records)}
        self._members = [[place] for place in range(len(records))]

    def closest(self, place: int, partner: int) -> tuple[int, int]:
        """The two records that best explain a match."""
        one, other = self._members[place], self._members[self._places[partner]]
        row = column = 0
        if len(one) > 1 or len(other) > 1:
            row, column = divmod(int(self.first_totals[np.array(one)[:, None], other].argmax()), len(other))
        return self.records[one[row]], self.records[other[column]]

    def merge(self, place: int, partner: int) -> tuple[int, int]:
        """The place that is kept, and the one that is given up."""
        kept, lost = sorted((place, self._places[partner]))
        shares = self._shares
        shares[:, kept] = shares[:, :, kept] = np.maximum(shares[:, kept], shares[:, lost])
        shares[:, :, lost] = -np.inf
        self._members[kept] += self._members[lost]
        return kept, lost
