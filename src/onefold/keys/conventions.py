"""How to read a value: by a region, or by what only its whole source shows, such as the order of a date or a name.

`survey` gives counts that add up across partitions, and `decide` turns their sum into conventions. It reads no more
than the first `MOST_FINDINGS` of each field and source, in sorted order.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, encode, whole
from onefold.declaration.entity import Entity
from onefold.declaration.field import Field, RegionByRow
from onefold.fields.folding import fold
from onefold.fields.number import restore_integers
from onefold.fields.regions import regions_of
from onefold.fields.registry import type_of
from onefold.fields.strings import joined
from onefold.keys.columns import columns_of, split_by, spread, values_of
from onefold.keys.name_order import name_orders
from onefold.keys.name_sample import SAMPLE_SIZE, sample_names, sampled
from onefold.keys.names import NameForms, name_forms
from onefold.keys.several import count_several, may_hold_several
from onefold.keys.values import as_text
from onefold.threads import in_threads

Survey = dict[tuple[str, int], Counter[str]]
"""Counts for each field and source rank."""
Conventions = dict[str, list[str]]
"""For each field that has them, one per source. `several(name)` is there if a cell holds several values."""
MOST_FINDINGS = SAMPLE_SIZE
STORED_CONVENTIONS = "_conventions"
"""The column of the keys table whose first record holds the conventions, as JSON. `onefold match` reads by them."""


def several(name: str) -> str:
    """The entry, in a survey or in conventions, which says that some cell of this field holds several values."""
    return f"_several_{name}"


def _parted(name: str) -> str:
    """The entry in a survey for the names in the given and family name fields that go with this full name."""
    return f"_parted_{name}"


def survey(records: pa.Table, entity: Entity) -> Survey:
    ranks = whole(records["source_rank"]).to_numpy()

    def of_field(name: str) -> Survey:
        found: Survey = defaultdict(Counter)
        for column in columns_of(records, name):
            rows, values = values_of(records[column])
            for rank, _, of_source in split_by(ranks[rows], values):
                field = entity.fields[name]
                is_name = type_of(field).learns_name_order
                found[name, rank] += sample_names(as_text(of_source)) if is_name else survey_values(of_source, field)
        return found

    def of_parts(forms: NameForms) -> Survey:
        return {(_parted(forms.full), 0): sample_names(_with_comma(records, forms))}

    def of_cells(name: str) -> Survey:
        count = sum(
            count_several(values_of(records[column])[1], entity.fields[name]) for column in columns_of(records, name)
        )
        return {(several(name), 0): Counter(cells=count)}

    divisible = [name for name, field in entity.fields.items() if may_hold_several(field)]
    parted = [forms for forms in name_forms(entity) if forms.given and forms.family]
    return merge([*in_threads(of_field, _learners(entity)), *in_threads(of_cells, divisible), *map(of_parts, parted)])


def _with_comma(records: pa.Table, forms: NameForms) -> pa.Array:
    """The name of each record that has both parts, family name first."""

    def text(name: str | None) -> pa.Array:
        column = records[name] if name else None
        if column is None or pa.types.is_nested(column.type):
            return pa.nulls(records.num_rows, pa.string())
        rows, values = values_of(column)
        return spread(as_text(values), rows, records.num_rows)

    given, middle, family = map(text, forms.parts)
    return joined(family, ",", given, " ", middle.fill_null("")).drop_null()


def merge(surveys: Iterable[Survey]) -> Survey:
    merged: Survey = defaultdict(Counter)
    for part in surveys:
        for place, counts in part.items():
            merged[place] += counts
    return dict(merged)


def decide(counts: Survey, entity: Entity) -> Conventions:
    # Every partition must agree on whether a field's keys are lists.
    listed: Conventions = {several(name): [] for name in entity.fields if counts.get((several(name), 0))}
    return listed | {name: _by_source(counts, entity, name) for name in _learners(entity)}


def conventions_column(conventions: Conventions, record_keys: Ints) -> pa.Array:
    rows = np.flatnonzero(record_keys == 0)
    return spread(pa.repeat(json.dumps(conventions, sort_keys=True), len(rows)), rows, len(record_keys))


def _by_source(counts: Survey, entity: Entity, name: str) -> list[str]:
    field, found = entity.fields[name], [counts.get((name, rank), Counter()) for rank in range(len(entity.sources))]
    if not type_of(field).learns_name_order:
        return [convention(own, field, source) for own, source in zip(found, entity.sources, strict=True)]
    declared = [field.format_in(source) for source in entity.sources]
    return name_orders([sampled(own) for own in found], sampled(counts.get((_parted(name), 0), ())), declared)


def survey_values(values: pa.Array, field: Field) -> Counter[str]:
    learning = type_of(field).learning
    if not learning or pa.types.is_temporal(values.type) or for_type_of(values, field, ""):
        return Counter()
    codes, distinct = encode(values)
    return learning.survey(fold(restore_integers(as_text(distinct))), np.bincount(codes))


def convention(counts: Counter[str], field: Field, source: str = "") -> str:
    learning = type_of(field).learning
    declared = field.format_in(source)
    return learning.decide(counts, declared) if learning else declared or ""


def default_region(field: Field) -> str:
    return (field.region.default if isinstance(field.region, RegionByRow) else field.region) or ""


def conventions_by_row(records: pa.Table, field: Field, by_source: list[str] | None) -> tuple[Ints, list[str]]:
    """For each record, a position in a list of conventions."""
    if by_source:
        codes, distinct = encode(pa.array(by_source))
        return codes[whole(records["source_rank"]).to_numpy()], distinct.to_pylist()
    labels, default = np.zeros(records.num_rows, dtype=np.int16), default_region(field)
    if not isinstance(field.region, RegionByRow):
        return labels, [default]
    rows, countries = values_of(records[field.region.field])
    codes, distinct = encode(countries)
    named = [region or default for region in regions_of(as_text(distinct)).to_pylist()]
    positions, regions = encode(pa.array([default, *named]))
    labels[rows] = positions[1:][codes]
    return labels, regions.to_pylist()


def for_type_of(values: pa.Array, field: Field, learned: str) -> str:
    """The learned convention, unless the column's SQL type settles it."""
    is_fractional = pa.types.is_floating(values.type) or pa.types.is_decimal(values.type)
    return (type_of(field).numeric_convention if is_fractional else None) or learned


def _learners(entity: Entity) -> list[str]:
    types = {name: type_of(field) for name, field in entity.fields.items() if field.clean}
    return [name for name, own in types.items() if own.learning or own.learns_name_order]
