"""One field's values among the members of all entities."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Floats, Ints, flatten, run_starts, whole
from onefold.declaration.field import Field
from onefold.fields.folding import fold
from onefold.fields.registry import type_of
from onefold.fields.strings import among, flags
from onefold.golden.candidates import NONE, Candidates, take_or_null, value_starts
from onefold.keys.columns import values_of
from onefold.plan.schema import FieldPlan

# Longer texts are prose, which has no spellings.
LONGEST_SPELT = 200


class Choice(NamedTuple):
    """A field's golden value for each entity."""

    values: pa.Array
    donors: Ints
    """The member that gave it, or NONE. Corrections are numbered after the members."""


class Codes(NamedTuple):
    """For each candidate, the first in its entity that has its text, and its key. NONE where it has no value."""

    spelling: Ints
    key: Ints


@dataclass(frozen=True)
class Values:
    """Each array has the field's columns end to end, with a place for every member in each."""

    field: Field
    candidates: Candidates
    places: Ints
    """Where each candidate's value is."""
    shown: pa.Array
    """As the golden record would show it."""
    written: pa.Array | None
    """The same as the engine writes it in text, where Arrow's way will not do."""
    cleansed: pa.Array | None
    """The match keys, if the field has any. They may be a dictionary."""
    is_junk: Flags
    changed_at: Floats
    """When the value last changed."""

    @classmethod
    def of_field(cls, planned: FieldPlan, field: Field, members: pa.Table, candidates: Candidates) -> Self:
        def stacked(prefix: str) -> pa.Array | None:
            if prefix + planned.name not in members.column_names:
                return None
            columns = [whole(members[prefix + slot]) for slot in planned.slots]
            return pa.concat_arrays(list(map(decoded, columns))) if len(columns) > 1 else columns[0]

        rows, ignored = values_of(members["_ignored"])
        is_junk = np.zeros((len(planned.slots), len(members)), dtype=bool)
        for position, slot in enumerate(planned.slots):
            is_junk[position, rows[among(ignored.field("column_name"), [slot])]] = True
        # A field with fewer columns than its group repeats its first, so that the group stays whole.
        columns = [position if position < len(planned.slots) else 0 for position in range(candidates.width)]
        places = candidates.member + np.tile(np.array(columns) * len(members), len(members)).astype(np.int32)
        changed = stacked("_changed_")
        changed_at = np.zeros(0) if changed is None else changed.fill_null(-np.inf).to_numpy()
        values = cls(
            field, candidates, places, stacked(""), stacked("_text_"), stacked("_key_"), is_junk.ravel(), changed_at
        )
        return values._standardised() if field.output == "standard" else values

    def _standardised(self) -> Self:
        """A value that has no standard form counts as none."""
        standard = type_of(self.field).standard
        assert standard and self.cleansed is not None
        texts = standard.form(self.shown, decoded(self.cleansed))
        if pa.types.is_floating(standard.type) and not is_text(self.shown):
            return replace(self, shown=pc.if_else(texts.is_valid(), self.shown, None))
        return replace(self, shown=texts.cast(standard.type), written=texts)

    @cached_property
    def grades(self) -> Ints:
        """For each candidate. A real value beats junk, which beats null."""
        has_value = flags(self.shown.is_valid())
        return (has_value.astype(np.int8) + (has_value & ~self.is_junk))[self.places]

    @cached_property
    def is_disputed(self) -> Flags:
        """For each entity, whether it may have several values. Most have one, which needs no choosing."""
        candidates = self.candidates
        is_disputed = np.full(candidates.entity_count, candidates.width > 1)
        if candidates.width == 1:
            # The members of an entity lie together, so this reads the values in order.
            members, values = flatten(self.shown if self.written is None else self.written)
            entity = candidates.entity[members]
            is_disputed[entity[value_starts(values) & ~run_starts(entity)]] = True
        return is_disputed

    @cached_property
    def codes(self) -> Codes:
        """Only the texts of disputed entities are compared, and only the keys of texts that differ."""
        candidates, rows = self.candidates, self.candidates.all[self.grades > 0]
        spelling = np.where(self.grades, candidates.first(rows)[candidates.entity], NONE)
        rivals = self.disputed(rows)
        spelling[rivals] = candidates.first_alike(rivals, self.texts(rivals))
        distinct, key = rivals[spelling[rivals] == rivals], spelling.copy()
        key[distinct] = candidates.first_alike(distinct, self.keys(distinct))
        key[rivals] = key[spelling[rivals]]
        return Codes(spelling, key)

    def disputed(self, rows: Ints) -> Ints:
        return rows[self.is_disputed[self.candidates.entity[rows]]]

    def has_value(self, rows: Ints) -> Flags:
        return self.grades[rows] > 0

    def is_real(self, rows: Ints) -> Flags:
        """Neither null nor ignored by cleansing."""
        return self.grades[rows] > 1

    @cached_property
    def _needed_keys(self) -> pa.Array:
        """A dictionary is slow to read, so only the keys of disputed entities are taken from it, and only once."""
        assert self.cleansed is not None
        if not pa.types.is_dictionary(self.cleansed.type) or self.candidates.width > 1:
            return decoded(self.cleansed)
        is_needed = self.is_disputed[self.candidates.entity]
        return decoded(take_or_null(self.cleansed, np.where(is_needed, self.candidates.all, NONE)))

    def match_keys(self, rows: Ints) -> pa.Array:
        return self._needed_keys.take(self.places[rows])

    def texts(self, rows: Ints) -> pa.Array:
        found = (self.shown if self.written is None else self.written).take(self.places[rows])
        return found if is_text(found) else found.cast(pa.string())

    def keys(self, rows: Ints) -> pa.Array:
        """Equal for the spellings of one value."""
        if self.cleansed is not None:
            keys = self.match_keys(rows)
            return pc.coalesce(keys, self.texts(rows)) if keys.null_count else keys
        texts = self.texts(rows)
        if not self.field.clean or self.field.references or not is_text(self.shown):
            return texts
        is_short = pc.less_equal(pc.binary_length(texts), LONGEST_SPELT)
        return pc.if_else(is_short, fold(pc.if_else(is_short, texts, "").fill_null("").cast(pa.string())), texts)

    def choice(self, winners: Ints) -> Choice:
        """`winners` has a candidate for each entity, or NONE."""
        is_found = winners != NONE
        values = take_or_null(self.shown, np.where(is_found, self.places[winners], NONE))
        return Choice(values, np.where(flags(values.is_valid()), self.candidates.member[winners], NONE))


def decoded(keys: pa.Array) -> pa.Array:
    return keys.dictionary_decode().cast(pa.string()) if pa.types.is_dictionary(keys.type) else keys


def is_text(values: pa.Array) -> bool:
    return pa.types.is_string(values.type) or pa.types.is_large_string(values.type)


def replaced(values: pa.Array, positions: Ints, new: pa.Array) -> pa.Array:
    """With other values in these positions."""
    if not len(positions):
        return values
    order = np.arange(len(values))
    order[positions] = len(values) + np.arange(len(new))
    return pa.concat_arrays([values, new.cast(values.type)]).take(order)
