"""Records as integer codes, with how common each value is among all of the entity's records."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Floats, Ints, ranges
from onefold.declaration.entity import Entity
from onefold.fields.strings import matches
from onefold.numbering import Numbering
from onefold.scoring import levels
from onefold.scoring.coding import Coded, are_counted, carried_counts, code, kins_of
from onefold.scoring.comparisons import Comparison, comparisons_of
from onefold.scoring.texts import Corpus
from onefold.scoring.totals import Summary, Totals, frequencies_of, summary_of
from onefold.scoring.values import Values
from onefold.threads import in_threads

MAX_VALUES_PER_RECORD = 12
TEMPORARY_NAME = r"^(?:baby|babyboy|babygirl|infant|newborn|twin|boy|girl)\b"


class Partner(NamedTuple):
    """A column whose values are sometimes entered in this one's place."""

    codes: Ints
    counts: Ints


@dataclass
class Column:
    """The keys of one comparison."""

    comparison: Comparison
    values: Values
    codes: Ints
    """Each record's first value, or -1."""
    several: tuple[Ints, Ints] | None
    """If any record has more than one value: the bounds of each record's values, and all codes end to end."""
    counts: Ints
    """For each code, how many records hold it, exact duplicates counting once. The last entry is for no value."""
    frequencies: Floats
    """For each code, the chance that an unrelated record has that value."""
    summary: Summary
    partners: list[Partner] = field(default_factory=list, repr=False)

    def expand(self, records: Ints) -> tuple[Ints, Ints]:
        """Every value of the given records, as a position in `records` and a code."""
        if self.several is None:
            codes = self.codes[records]
            positions = np.flatnonzero(codes >= 0)
            return positions, codes[positions]
        bounds, codes = self.several
        lengths = np.minimum(bounds[records + 1] - bounds[records], MAX_VALUES_PER_RECORD)
        return np.repeat(np.arange(len(records)), lengths), codes[ranges(bounds[records], lengths)]

    @cached_property
    def frequency_steps(self) -> Ints:
        """`frequencies` in half bits."""
        frequency_steps = np.rint(-2 * np.log2(self.frequencies)).clip(0, 63).astype(np.uint8)
        if self.comparison.prior.role == "given":
            # Any newborn is called so.
            frequency_steps[matches(self.values.texts, TEMPORARY_NAME)] = 0
        return frequency_steps


@dataclass
class Profile:
    """Its arrays are indexed by a record's place in `numbering`."""

    totals: Totals
    numbering: Numbering
    columns: list[Column]
    sources: Ints
    """Each record's source, as a position in `entity.sources`."""
    representatives: Ints
    representative_of: Ints
    """For each record, the exact duplicate that is scored in its place. Only where all of those are held."""
    standing_for: Ints
    """For each record, how many records it represents, itself included."""

    @property
    def entity(self) -> Entity:
        return self.totals.entity

    def may_match(self, left: Ints, right: Ints) -> Flags:
        return self.totals.may_match(self.numbering.keys(left), self.numbering.keys(right))

    def columns_named(self, names: tuple[str, ...]) -> list[Column]:
        by_name = {column.comparison.name: column for column in self.columns}
        return [by_name[name] for name in names]

    @cached_property
    def corpus(self) -> Corpus:
        columns = [column for column in self.columns if column.comparison.scale is levels.TEXTS]
        return Corpus({column.comparison.name: column for column in columns}, self.totals.gram_weights)


def profile(keys: pa.Table, entity: Entity, totals: Totals | None = None) -> Profile:
    """Of all the keys in order or, given `totals`, of some that carry their counts."""
    is_counted = are_counted(keys)

    def columns_of(comparisons: list[Comparison]) -> list[Column]:
        kin = code(keys, comparisons)
        counts = carried_counts(kin, keys) if totals else [coded.counts(is_counted) for coded in kin]
        columns = [_column(coded, own, len(keys), totals) for coded, own in zip(kin, counts, strict=True)]
        for position, column in enumerate(columns):
            near = [other for at, other in enumerate(columns) if 0 < abs(at - position) <= 2 and not other.several]
            column.partners = [] if column.several else [Partner(other.codes, other.counts) for other in near]
        return columns

    found = {column.comparison: column for kin in in_threads(columns_of, kins_of(entity)) for column in kin}
    sources, standing_for = keys["source_rank"].to_numpy().astype(np.int16), keys["represented_count"].to_numpy()
    representatives = np.flatnonzero(standing_for)
    if not totals:
        sizes = [np.bincount(ranks, minlength=len(entity.sources)) for ranks in (sources, sources[representatives])]
        totals = Totals(
            entity, sizes[0], sizes[1], {comparison.name: found[comparison].summary for comparison in found}, {}
        )
    numbering, columns = Numbering(keys), [found[comparison] for comparison in comparisons_of(entity)]
    representative_of = numbering.places(keys["representative_key"].to_numpy()).astype(np.int32)
    return Profile(totals, numbering, columns, sources, representatives, representative_of, standing_for)


def _column(coded: Coded, counts: Ints, record_count: int, totals: Totals | None) -> Column:
    comparison, values, codes, rows = coded
    known = totals.summaries[comparison.name] if totals else None
    lengths = pc.binary_length(values.texts).to_numpy()
    frequencies = frequencies_of(comparison, counts[:-1], lengths, known.held if known else int(counts.sum()))
    summary = known or summary_of(counts[:-1], frequencies, coded.has_several)
    first, several = codes, None
    if rows is not None:
        first = np.full(record_count, -1, dtype=np.int32)
        first[rows[::-1]] = codes[::-1]
        if summary.has_several:
            several = np.searchsorted(rows, np.arange(record_count + 1)), codes
    return Column(comparison, values, first, several, counts, frequencies, summary)
