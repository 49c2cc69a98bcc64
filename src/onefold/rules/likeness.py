"""How alike two groups of records are, field by field. It needs no model, and nothing from other records."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints, encode, flatten, run_starts
from onefold.declaration.entity import Entity
from onefold.declaration.field import Field
from onefold.graphs import incidence, row_products
from onefold.rules.differences import plainly_differ
from onefold.scoring.clusters import SAMPLE_SIZE
from onefold.scoring.grams import trigrams

# A legal form or a title's sex counts this much as a field.
MARK_WEIGHT = 0.5


def likeness(keys: pa.Table, entity: Entity, labels: Ints, one: Ints, other: Ints) -> Floats:
    """A row per pair of groups and a column per field, from 0 to 1 for their best two values; NaN if one has none."""
    records = np.flatnonzero(np.isin(labels, np.r_[one, other]) & (keys["represented_count"].to_numpy() > 0))
    records = records[np.argsort(labels[records], kind="stable")]
    places = np.arange(len(records))
    records = records[places - np.maximum.accumulate(places * run_starts(labels[records])) < SAMPLE_SIZE]

    def best(column: str, field: Field) -> Floats:
        rows, values = flatten(keys[column].take(records))
        codes, distinct = encode(values.cast(pa.string()))
        held = incidence(labels[records[rows]], codes, (len(labels), len(distinct)))
        pairs, *ends = row_products(held[one], held[other])
        found = np.full(len(one), np.nan)
        if len(pairs):
            np.fmax.at(found, pairs, _of_values(field, distinct, *ends))
        return found

    columns = [best(name, field) for name, field in entity.matched.items()]
    for name, field in entity.matched.items():
        if f"_mark_{name}" in keys.column_names:
            columns.append(0.5 + MARK_WEIGHT * (best(f"_mark_{name}", field) - 0.5))
    return np.stack(columns, axis=1)


def _of_values(field: Field, values: pa.Array, one: Ints, other: Ints) -> Floats:
    """A third each for being equal, for not plainly differing, and for the share of their trigrams in common."""
    pairs, row = np.unique(one.astype(np.int64) << 32 | other, return_inverse=True)
    one, other, grams = pairs >> 32, pairs & 0xFFFFFFFF, trigrams(values)
    sizes = np.diff(grams.indptr)
    shared = 2 * np.diff(grams[one].multiply(grams[other]).indptr) / (sizes[one] + sizes[other]).clip(1)
    return ((shared + (one == other) + ~plainly_differ(field, values, one, other)) / 3)[row]
