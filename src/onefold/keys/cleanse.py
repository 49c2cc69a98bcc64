"""The match keys of an entity's records."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, run_starts, whole
from onefold.declaration.entity import Entity
from onefold.declaration.field import Field
from onefold.errors import OnefoldError
from onefold.fields.batch import AMBIGUOUS, PLACEHOLDER
from onefold.fields.registry import type_of
from onefold.fields.strings import among, flags, lengths
from onefold.keys.blocklist import blocked_values
from onefold.keys.columns import as_lists, columns_of, split_by, spread, values_of
from onefold.keys.conventions import (
    Conventions,
    convention,
    conventions_by_row,
    default_region,
    for_type_of,
    several,
    survey_values,
)
from onefold.keys.derive import derived_names
from onefold.keys.ignored import Ignored, ignored_column
from onefold.keys.names import NameForms, name_forms
from onefold.keys.positions import ignore_null_island
from onefold.keys.several import cleanse_cells
from onefold.keys.values import BLOCKLISTED, Cleanser, Column, Outcome, as_text
from onefold.threads import in_threads

_LONGEST_PLACEHOLDER = 48


def clean_values(values: pa.Array, field: Field, surveyed: Counter[str] | None = None) -> pa.Array:
    """The key of each value, or null where it is no evidence. `surveyed` is of the whole column, if this is a part."""
    rows, present = values_of(values)
    outcome = _cleanser_for(present, field, surveyed)(present)
    _refuse_ambiguous(present.filter(among(outcome.reasons, [AMBIGUOUS])), "A date column", "format: DD/MM/YYYY")
    return spread(outcome.keys, rows, len(values))


def search_keys(values: pa.Array, field: Field) -> pa.Array:
    """For non-null values, a text that is equal for their spellings. Unlike a key, junk has one too."""
    return _cleanser_for(values, field).key_or_text(as_text(values)) if len(values) else pa.array([], pa.string())


def are_placeholders(values: pa.Array, field: Field) -> Flags:
    return among(_cleanser_for(values, field)(values).reasons, [PLACEHOLDER])


def _cleanser_for(values: pa.Array, field: Field, surveyed: Counter[str] | None = None) -> Cleanser:
    counts = survey_values(values, field) if surveyed is None else surveyed
    return Cleanser(field, for_type_of(values, field, convention(counts, field) or default_region(field)))


def cleanse_partition(
    records: pa.Table, entity: Entity, conventions: Conventions, blocklist: pa.Table | None = None
) -> pa.Table:
    """The keys of some records. Each row depends on its own record alone."""
    count, blocked, people = records.num_rows, blocked_values(blocklist, entity), name_forms(entity)
    named = {name for forms in people for name in forms.fields}
    wanted = [name for name in entity.fields if name in named or _needs_cleansing(records, entity, name, blocked)]
    found = in_threads(lambda name: _cleanse_field(records, entity, name, conventions, blocked[name]), wanted)
    fields = dict(zip(wanted, found, strict=True))
    ignore_null_island(entity, fields)
    keys = {name: spread(own.outcome.keys, own.rows, count) for name, (own, *_) in fields.items()}
    further = {name: [(other.rows, other.outcome.keys) for other in others] for name, (_, *others) in fields.items()}
    for name, found_in in fields.items():
        further[name] += [more for column in found_in for more in column.more]
    marks = {name: spread(own.outcome.marks, own.rows, count) for name, (own, *_) in fields.items()}
    for forms in people:
        if forms.given:
            marks[forms.full] = marks[forms.given] = pc.coalesce(marks[forms.full], marks[forms.given])
        layouts = conventions_by_row(records, entity.fields[forms.full], conventions.get(forms.full))
        for name, rows, names, is_current in list(_derive(records, forms, keys, fields, *layouts)):
            cleanser = Cleanser(entity.fields[name])
            made = replace(cleanser, blocked=cleanser.spellings(blocked[name]))(names).keys
            if is_current:
                keys[name] = pc.coalesce(keys[name], spread(made, rows, count))
            else:
                further[name].append((rows, made))
    columns, marked = {}, marked_fields(entity)
    for name, field in entity.matched.items():
        own, *others = fields[name]
        is_list = others or field.history or several(name) in conventions
        columns[name] = _key_lists(keys[name], further[name]) if is_list else keys[name]
        if type_of(field).has_loose_keys:
            columns[f"_loose_{name}"] = spread(own.outcome.loose, own.rows, count)
        if name in marked:
            columns[f"_mark_{name}"] = marks[name]
    for name, (_, *others) in fields.items():
        if _needs_own_keys(entity.fields[name], columns.get(name)):
            columns[f"_key_{name}"] = keys[name]
            for column_name, column in zip(columns_of(records, name)[1:], others, strict=False):
                if column_name != f"_former_{name}":
                    columns[f"_key_{column_name}"] = spread(column.outcome.keys, column.rows, count)
    ignored = [
        _ignored(name, entity.fields[name], column_name, column)
        for name in fields
        for column_name, column in zip(columns_of(records, name), fields[name], strict=False)
    ]
    return pa.table(columns | {"_ignored": ignored_column(ignored, count)})


def _needs_own_keys(field: Field, match_keys: pa.Array | None) -> bool:
    """Survivorship needs the key of each column, and the match keys lack it if they are lists or there are none."""
    if match_keys is not None:
        return pa.types.is_list(match_keys.type)
    return field.clean and not field.references and not type_of(field).is_free_text


def marked_fields(entity: Entity) -> list[str]:
    """The fields that have a column `_mark_<field>`."""
    return [name for name, field in entity.matched.items() if type_of(field).mark and field.clean]


def _derive(
    records: pa.Table,
    forms: NameForms,
    keys: dict[str, pa.Array],
    fields: dict[str, list[Column]],
    labels: Ints,
    layouts: list[str],
) -> Iterator[tuple[str, Ints, pa.Array, bool]]:
    """Derived names: from each record's own, then from the record with each further or former name in its place."""
    written, names = whole(records[forms.full]), forms.fields
    for target, rows, derived in derived_names(forms, written, keys, labels, layouts):
        yield target, rows, derived, True
    for name in names:
        for other in fields[name][1:]:
            alias = {part: keys[part].take(other.rows) for part in names} | {name: other.outcome.keys}
            full = other.values if name == forms.full else written.take(other.rows)
            for target, rows, derived in derived_names(forms, full, alias, labels[other.rows], layouts):
                yield target, other.rows[rows], derived, False


def _needs_cleansing(records: pa.Table, entity: Entity, name: str, blocked: dict[str, list[str]]) -> bool:
    field, kind = entity.fields[name], records.schema.field(name).type
    if pa.types.is_nested(kind) or pa.types.is_interval(kind):
        if field.match:
            raise OnefoldError(
                f"Field {name!r} is of type {kind}, which cannot be compared. Map it to plain values under `columns`, "
                "or declare it `match: false`."
            )
        return False
    if field.match or field.output == "standard":
        return True
    is_text = pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_dictionary(kind)
    may_hold_junk = is_text or not type_of(field).takes_any_number or bool(field.placeholders)
    return bool(blocked[name]) or (field.clean and not field.references and may_hold_junk)


def _cleanse_field(
    records: pa.Table, entity: Entity, name: str, conventions: Conventions, blocked: list[str]
) -> list[Column]:
    field = entity.fields[name]
    labels, options = conventions_by_row(records, field, conventions.get(name))
    of_people, keeps_extensions = entity.may_be_people, entity.is_surely_people

    def cleanse(rows: Ints, values: pa.Array) -> Outcome:
        outcomes, places, done = [], np.empty(len(rows), dtype=np.int32), 0
        for label, positions, alike in split_by(labels[rows], values):
            cleanser = Cleanser(field, for_type_of(values, field, options[label]), of_people, (), keeps_extensions)
            # The blocklist may be written as this source writes, or in the usual way.
            usual = "" if type_of(field).learns_name_order else options[0]
            readers = [replace(cleanser, convention=option) for option in dict.fromkeys([options[label], usual])]
            keys = tuple(key for reader in readers for key in reader.spellings(blocked))
            outcomes.append(replace(cleanser, blocked=keys)(alike))
            places[positions] = np.arange(done, done := done + len(positions))
        outcome = Outcome.concat(outcomes)
        return outcome.take(places) if len(outcomes) > 1 else outcome

    columns = []
    for column in columns_of(records, name):
        if column == f"_former_{name}" and not field.match:
            continue
        rows, values = values_of(records[column])
        if not field.match and type_of(field).longest is None and not blocked and not field.placeholders:
            rows, values = _short(rows, values)
        if several(name) in conventions:
            columns.append(cleanse_cells(rows, values, field, cleanse))
        else:
            columns.append(Column(rows, values, cleanse(rows, values)))
        if (field.match or field.is_interpreted) and type_of(field).learning:
            _refuse_ambiguous_source(records, entity, name, columns[-1])
    return columns


def _short(rows: Ints, values: pa.Array) -> tuple[Ints, pa.Array]:
    """Only a short value can be a placeholder, and carried text is often long."""
    short = lengths(values) <= _LONGEST_PLACEHOLDER
    return rows[short], values.filter(short)


def _refuse_ambiguous_source(records: pa.Table, entity: Entity, name: str, column: Column) -> None:
    ambiguous = among(column.outcome.reasons, [AMBIGUOUS])
    if ambiguous.any():
        ranks = whole(records["source_rank"]).to_numpy()[column.rows[ambiguous]]
        source = list(entity.sources)[ranks.min()]
        values = column.values.filter(ambiguous).filter(ranks == ranks.min())
        _refuse_ambiguous(values, f"Field {name!r} of source {source!r}", f"format: {{{source}: DD/MM/YYYY}}")


def _refuse_ambiguous(values: pa.Array, place: str, cure: str) -> None:
    if len(values):
        raise OnefoldError(
            f"{place} holds {pc.min(as_text(values)).as_py()!r}, and its other dates do not settle the order of day, "
            f"month and year. Declare it with `{cure}`, or MM/DD/YYYY or YY/MM/DD, or cast the column to a date."
        )


def _key_lists(own: pa.Array, further: list[tuple[Ints, pa.Array]]) -> pa.Array:
    """Each record's keys, sorted and distinct."""
    # Most records have one key, so only the others' are sorted as text.
    rows = np.concatenate([np.arange(len(own)), *(rows for rows, _ in further)])
    keys = pa.concat_arrays([own, *(keys for _, keys in further)])
    rows, keys = rows[flags(keys.is_valid())], keys.drop_null()
    shared, ranks = np.bincount(rows, minlength=1)[rows] > 1, np.zeros(len(rows), dtype=np.int64)
    ranks[shared] = pc.rank(keys.filter(shared)).to_numpy()
    order = np.argsort(rows.astype(np.int64) * (len(rows) + 1) + ranks, kind="stable")
    rows, keys = rows[order], keys.take(order)
    new = run_starts(rows)
    new[1:] |= flags(pc.not_equal(keys[1:], keys[:-1]))
    return as_lists(rows[new], keys.filter(new), len(own))


def _ignored(name: str, field: Field, column_name: str, column: Column) -> Ignored:
    reasons = column.outcome.reasons
    chosen = flags(reasons.is_valid()) if field.match else among(reasons, [PLACEHOLDER, BLOCKLISTED])
    return Ignored(name, column_name, column.rows[chosen], column.values.filter(chosen), reasons.filter(chosen))
