"""Applying links to groups, and keeping a log of what became of each."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, Ints
from onefold.clustering.constraints import Claims, Refusal
from onefold.clustering.groups import Groups
from onefold.graphs import components

# A link's priority says what made it. The rules' combinations count from 1. SCORED also stands for passes, and
# SCORED_DUPLICATE is scoring's link from a representative to an exact duplicate.
OVERRIDE, SCORED, SCORED_DUPLICATE = 0, -1, -2
LINKS = pa.schema(
    {"left_key": "int64", "right_key": "int64", "priority": "int32", "score": "float64", "refusal": "int8"}
)


class Linker:
    def __init__(self, groups: Groups, representative_key: Ints) -> None:
        self.groups = groups
        self.logged = [LINKS.empty_table()]
        self.represent(representative_key)

    def represent(self, representative_key: Ints) -> None:
        self.duplicates = np.flatnonzero(representative_key != np.arange(len(representative_key)))
        self.representatives = representative_key[self.duplicates]

    def log(self, left: Ints, right: Ints, priority: int, score: Floats | float, refusal: Ints | int) -> None:
        rest = (np.broadcast_to(value, len(left)) for value in (priority, score, refusal))
        self.logged.append(pa.table([left, right, *rest], schema=LINKS))

    def link(self, left: Ints, right: Ints, priority: int, claims: Sequence[Claims] = ()) -> Ints:
        """Apply the links of one rule priority. A record's link to itself stands for links to its exact duplicates."""
        is_self = left == right
        self.link_duplicates(left[is_self], priority)
        left, right = left[~is_self], right[~is_self]
        refusals = self.groups.link(left, right, claims)
        self.log(left, right, priority, 1.0, refusals)
        return refusals

    def link_duplicates(self, representatives: Ints, priority: int, scores: Floats | float = 1.0) -> None:
        """Link these representatives to their exact duplicates."""
        if not len(representatives):
            return
        best = np.zeros(len(self.groups.labels))
        np.maximum.at(best, representatives, scores)
        chosen = best[self.representatives] > 0
        left, right = self.representatives[chosen], self.duplicates[chosen]
        self.log(left, right, priority, best[left], self.groups.link(left, right))

    def overridden(self) -> Ints:
        """The pairs that `same` overrides have linked."""
        return self._accepted(pc.field("priority") == OVERRIDE)

    def without_overrides(self) -> Ints:
        """Labels for the groups that the other links so far make."""
        return components(len(self.groups.labels), *self._accepted(pc.field("priority") != OVERRIDE))

    def _accepted(self, condition: pc.Expression) -> Ints:
        links = pa.concat_tables(self.logged).filter(condition & (pc.field("refusal") == int(Refusal.NONE)))
        return np.array([links["left_key"].to_numpy(), links["right_key"].to_numpy()])

    def finished(self) -> pa.Table:
        """The log. A refused link counts as accepted if other links have put its records in one cluster.

        If `unless_different` refused it, it is left out instead, since its rule is no reason for the merge.
        """
        links = pa.concat_tables(self.logged).combine_chunks()
        self.logged = [links]
        labels = self.groups.labels
        together = labels[links["left_key"].to_numpy()] == labels[links["right_key"].to_numpy()]
        is_vetoed = links["refusal"].to_numpy() == Refusal.UNLESS_DIFFERENT
        refusal = np.where(together, np.int8(Refusal.NONE), links["refusal"].to_numpy())
        links = links.set_column(LINKS.get_field_index("refusal"), "refusal", pa.array(refusal))
        is_link = (together & ~is_vetoed) | (refusal != Refusal.NONE)
        return links if is_link.all() else links.filter(is_link)
