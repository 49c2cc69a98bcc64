"""Overrides: a person's decisions that two records are the same or different."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints
from onefold.declaration.base import suggestion
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.graphs import components
from onefold.keys.locate import locate, record_name
from onefold.numbering import Numbering
from onefold.scoring.pairs import NO_PAIRS

DECISIONS = ["same", "different"]


class Decisions(NamedTuple):
    """Pairs of record keys, one pair to a column."""

    same: Ints = NO_PAIRS
    different: Ints = NO_PAIRS
    skipped: tuple[str, ...] = ()
    """The absent records that overrides name."""

    def among(self, numbering: Numbering) -> Decisions:
        """The pairs inside one partition, by their places in it."""
        same, different = (pairs[:, numbering.holds(pairs[0])] for pairs in (self.same, self.different))
        return Decisions(numbering.places(same), numbering.places(different))


def read_decisions(overrides: pa.Table, keys: pa.Table, entity: Entity) -> Decisions:
    """`keys` are in order, and hold at least the records that are named."""
    decision = pc.utf8_lower(overrides["decision"])
    for word in sorted(set(pc.unique(decision).to_pylist()) - set(DECISIONS)):
        raise OnefoldError(f"overrides: {word!r} is not a decision. {suggestion(word, DECISIONS)}")
    pairs = np.array([locate(keys, entity, overrides, side) for side in ("left_", "right_")])
    skipped = {
        f"{row[f'{side}_source']}:{row[f'{side}_record_id']}"
        for side, found in zip(("left", "right"), pairs, strict=True)
        for row in overrides.filter(found < 0).to_pylist()
    }
    pairs, is_same = np.sort(pairs, axis=0), pc.equal(decision, "same").to_numpy()
    same = np.unique(pairs[:, is_same & (pairs[0] >= 0) & (pairs[0] != pairs[1])], axis=1)
    different = np.unique(pairs[:, ~is_same & (pairs[0] >= 0)], axis=1)
    _refuse_contradictions(same, different, keys, entity)
    record_key = keys["record_key"].to_numpy()
    return Decisions(record_key[same], record_key[different], tuple(sorted(skipped)))


def _refuse_contradictions(same: Ints, different: Ints, keys: pa.Table, entity: Entity) -> None:
    if not different.size:
        return
    labels = components(len(keys), *same)
    for left, right in different[:, labels[different[0]] == labels[different[1]]].T.tolist():
        import networkx as nx

        graph = nx.Graph([(left, left), *same.T.tolist()])
        names = [record_name(keys, entity, key) for key in nx.shortest_path(graph, left, right)]
        why = f"`same` decisions join them ({' = '.join(names)})" if left != right else "they are one record"
        raise OnefoldError(
            f"Overrides contradict each other: {names[0]} and {names[-1]} are `different`, but {why}. "
            "Remove one of these decisions."
        )
