"""Simple VSR: a record joins the first master in its block that it matches, or else becomes a master."""

import numpy as np

from onefold.arrays import Flags, Floats, Ints
from onefold.passes.blocks import blocks_of
from onefold.passes.compare import FieldScorer
from onefold.passes.merges import Merges
from onefold.similarity.measures import at_least


class Vsr:
    """Records that an override joined still take part one by one, so that confirming a link never undoes another."""

    def __init__(self, merges: Merges, scorers: list[FieldScorer], threshold: float, labels: Ints) -> None:
        self._merges, self._scorers, self._threshold = merges, scorers, threshold
        self.is_master: Flags = np.ones(len(labels), dtype=bool)
        self.scores: Floats = np.ones(len(labels))
        self._has_members: Flags = np.zeros(len(labels), dtype=bool)

    def run_pass(self, numbers: Ints) -> None:
        for records in blocks_of(numbers, np.flatnonzero(self.is_master)):
            self._run_block(records)

    def _run_block(self, records: list[int]) -> None:
        totals = self._scorers[0].between_records(records)
        for scorer in self._scorers[1:]:
            totals += scorer.between_records(records)
        matched = at_least(totals, self._threshold) & np.tri(len(records), k=-1, dtype=bool)
        is_master = np.ones(len(records), dtype=bool)
        for arrival in matched.any(axis=1).nonzero()[0].tolist():
            record, masters = records[arrival], (matched[arrival] & is_master).nonzero()[0].tolist()
            has_members = self._has_members[record]
            places = {
                records[place]: place for place in masters if not (has_members and self._has_members[records[place]])
            }
            matches = ((master, totals.item(arrival, place)) for master, place in places.items())
            if not (chosen := self._merges.choose(record, matches)):
                continue
            partner, score = chosen
            # A master from an earlier pass keeps its members, so the lone record joins it.
            master, member = (record, partner) if has_members else (partner, record)
            if self._merges.merge(master, member, score):
                self.scores[member] = score
            is_master[places[partner] if has_members else arrival] = self.is_master[member] = False
            self._has_members[master] = True
