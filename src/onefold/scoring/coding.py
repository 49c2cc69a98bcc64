"""Keys as integer codes. Fields of one kin share a dictionary, so that a value in the wrong one is recognised."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints, encode, flatten, run_starts
from onefold.declaration.entity import Entity
from onefold.scoring.comparisons import Comparison, comparisons_of, keys_of
from onefold.scoring.values import Values


class Coded(NamedTuple):
    """The keys of one comparison."""

    comparison: Comparison
    values: Values
    codes: Ints
    """-1 for no value."""
    rows: Ints | None
    """The record of each code, where the keys are lists."""

    @property
    def has_several(self) -> bool:
        return self.rows is not None and not run_starts(self.rows).all()

    def present(self) -> tuple[Ints, Ints]:
        """Each value's record and code."""
        rows = np.flatnonzero(self.codes >= 0)
        return rows if self.rows is None else self.rows[rows], self.codes[rows]

    def counts(self, is_counted: Flags) -> Ints:
        """For each code, how many of the counted records hold it. A last entry is for no value."""
        is_counted = is_counted if self.rows is None else is_counted[self.rows]
        return np.bincount(self.codes[is_counted & (self.codes >= 0)], minlength=len(self.values) + 1).astype(np.int32)


def kins_of(entity: Entity) -> list[list[Comparison]]:
    kins: dict[str, list[Comparison]] = {}
    for comparison in comparisons_of(entity):
        kins.setdefault(comparison.prior.kin or f" {comparison.name}", []).append(comparison)
    return list(kins.values())


def code(keys: pa.Table, kin: list[Comparison]) -> list[Coded]:
    own_keys = [keys_of(comparison, keys) for comparison in kin]
    flat = [flatten(own) if pa.types.is_list(own.type) else (None, own) for own in own_keys]
    all_codes, distinct = encode(pa.concat_tables(pa.table({"key": texts.cast(pa.string())}) for _, texts in flat)[0])
    values, coded = Values(distinct), []
    for comparison, (rows, texts) in zip(kin, flat, strict=True):
        codes, all_codes = all_codes[: len(texts)], all_codes[len(texts) :]
        coded.append(Coded(comparison, values, codes, rows))
    return coded


def are_counted(keys: pa.Table) -> Flags:
    """Exact duplicates count once."""
    return keys["first_duplicate_key"].to_numpy() == keys["record_key"].to_numpy()


def count_columns(kin: list[Coded], counts: Ints, record_count: int) -> dict[str, pa.Array]:
    """Counts in the form in which they travel with the records: for each of a record's values, one per comparison.

    `counts` has a row per comparison of the kin.
    """
    columns = {}
    for coded in kin:
        rows, codes = coded.present()
        bounds = np.searchsorted(rows, np.arange(record_count + 1)) * len(kin)
        columns[_count_column(coded)] = pa.ListArray.from_arrays(bounds.astype(np.int32), counts.T[codes].ravel())
    return columns


def carried_counts(kin: list[Coded], keys: pa.Table) -> Ints:
    """The reverse of `count_columns`."""
    counts = np.zeros((len(kin), len(kin[0].values) + 1), dtype=np.int32)
    for coded in kin:
        counts.T[coded.present()[1]] = flatten(keys[_count_column(coded)])[1].to_numpy().reshape(-1, len(kin))
    return counts


def _count_column(coded: Coded) -> str:
    return f"_counts_{coded.comparison.part or 'whole'}_{coded.comparison.field}"
