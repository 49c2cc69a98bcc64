"""Apply a model to pairs of records."""

from collections.abc import Container

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints
from onefold.declaration.entity import Entity
from onefold.scoring.compare import STEPS, Cells, compare, level_names, regrade
from onefold.scoring.model import Evidence, Model, match_odds
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.profile import Profile
from onefold.scoring.table import from_table

# Weaker pairs than this are of no use to a reviewer, and seldom join groups that match as wholes.
LEAST_SCORE = 0.02


def score(counted: Profile, partition: Ints, model: Model) -> pa.Table:
    """The pairs worth keeping among some packed candidates. No pair's result depends on the others."""
    left, right = map(counted.numbering.places, unpack(partition))
    possible = counted.may_match(left, right) | (left == right)
    left, right = left[possible], right[possible]
    if counted.corpus.columns:
        cells = model.compare(counted, left, right)
    else:
        left, right, cells = _hopeful(counted, model, left, right)
    scores = _scores(counted, model, left, right, cells)
    kept = scores >= np.where(left == right, min_probability(counted.entity), LEAST_SCORE)
    return _describe(counted, model, left[kept], right[kept], cells[:, kept], scores[kept])


def compare_pairs(counted: Profile, model: pa.Table, left: Ints, right: Ints) -> pa.Table:
    """The columns of `score` for any pairs of records, in the order given."""
    learned = from_table(model, counted.entity)
    left, right = map(counted.numbering.places, unpack(pack(np.asarray(left), np.asarray(right))))
    cells = learned.compare(counted, left, right)
    return _describe(counted, learned, left, right, cells, _scores(counted, learned, left, right, cells))


def min_probability(entity: Entity) -> float:
    return entity.scoring.min_probability if entity.scoring else 0.5


def _hopeful(counted: Profile, model: Model, left: Ints, right: Ints) -> tuple[Ints, Ints, Cells]:
    """The pairs that may be worth keeping, compared. Edit distances are slow, so a pair drops out as soon as it can.

    Names are graded first: they repeat, which makes them cheap, and they tell relatives apart.
    """
    rough = {at for at, column in enumerate(counted.columns) if column.aspect.scale.is_slow}
    names = {at for at in rough if counted.columns[at].aspect.trait.role in ("name", "family")}
    cells = model.discount(compare(counted, left, right, rough=True))
    for graded in filter(None, (names, rough - names)):
        rows = np.flatnonzero(_odds(counted, model, left, right, cells, rough) >= LEAST_SCORE)
        left, right, cells, rough = left[rows], right[rows], cells.take(rows, axis=1), rough - graded
        for at in graded:
            regrade(counted, counted.columns[at], left, right, cells[at])
        model.discount(cells)
    return left, right, cells


def _odds(counted: Profile, model: Model, left: Ints, right: Ints, cells: Cells, rough: Container[int] = ()) -> Floats:
    """Upper bounds, if any rows of cells are `rough`."""
    rates = model.rates_between(counted.sources[left], counted.sources[right])
    return match_odds(model.class_odds(model.class_bits(cells, rough), rates, counted.totals.population))


def _scores(counted: Profile, model: Model, left: Ints, right: Ints, cells: Cells) -> Floats:
    odds = model.limit(_odds(counted, model, left, right, cells), cells >= STEPS)
    return odds / (1 + odds)


def _describe(counted: Profile, model: Model, left: Ints, right: Ints, cells: Cells, scores: Floats) -> pa.Table:
    columns = {"left_key": counted.numbering.keys(left), "right_key": counted.numbering.keys(right), "score": scores}
    for name in counted.entity.matched:
        own = [
            (evidence, row)
            for evidence, row in zip(model.evidence, cells, strict=True)
            if evidence.aspect.field == name
        ]
        weights = sum((evidence.bits[:, 0].take(row) for evidence, row in own), np.zeros(len(left), dtype=np.float32))
        columns |= {f"{name}_evidence": _evidence(own, len(left)), f"{name}_weight": weights}
    return pa.table(columns)


def _evidence(aspects: list[tuple[Evidence, Cells]], count: int) -> pa.Array:
    """The level of each pair in words, such as `typo` or `given name nickname, family name same`."""
    codes, phrases = np.zeros(count, dtype=np.int32), [""]
    for evidence, cells in aspects:
        names, part = level_names(evidence.aspect.scale), evidence.aspect.part
        own = ["", *(f"{part.replace('_', ' ')} {name}" if part else name for name in names[1:])]
        codes = codes * len(own) + cells // STEPS
        phrases = [", ".join(filter(None, (before, after))) for before in phrases for after in own]
    return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes == 0), pa.array(phrases))
