"""Cleansing one column whose values are all written under one convention."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode
from onefold.declaration.field import Field
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.folding import fold
from onefold.fields.identifier import FAILED_CHECK, clean_identifier
from onefold.fields.number import restore_integers
from onefold.fields.placeholders import is_placeholder
from onefold.fields.registry import FieldType, type_of
from onefold.fields.strings import among, flags, lengths, matches, where
from onefold.threads import in_threads

BLOCKLISTED = "blocklisted"
# Small enough for the processor's cache, large enough that compiling each pattern costs little.
BATCH_SIZE = 1 << 16
_SAMPLE_SIZE = 20_000
_MOST_ROUNDS = 4


@dataclass(frozen=True)
class Outcome:
    """For each value a key, or else the reason why it has none."""

    keys: pa.Array
    reasons: pa.Array
    loose: pa.Array
    marks: pa.Array

    def take(self, positions: Ints | pa.Array) -> Self:
        return type(self)(*(_take(column, positions) for column in (self.keys, self.reasons, self.loose, self.marks)))

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        columns = ([getattr(part, name) for part in parts] for name in ("keys", "reasons", "loose", "marks"))
        return cls(*(pa.concat_arrays([_nulls(0), *pieces]) for pieces in columns))


@dataclass(frozen=True)
class Column:
    """One column of a field: its non-null values, their rows, and what became of them."""

    rows: Ints
    values: pa.Array
    outcome: Outcome
    more: Sequence[tuple[Ints, pa.Array]] = ()
    """The rows and keys of the further values in cells that hold several."""


@dataclass(frozen=True)
class Cleanser:
    """How one field's values are cleansed."""

    field: Field
    convention: str = ""
    of_people: bool = False
    blocked: tuple[str, ...] = ()
    """Blocklisted keys."""
    keeps_extensions: bool = False

    def __call__(self, values: pa.Array) -> Outcome:
        """Cleanse non-null values of any Arrow type."""
        codes, distinct = (None, values) if _nearly_distinct(values) else encode(values)
        junk = self.spellings(self.field.placeholders)
        batches = [distinct[start : start + BATCH_SIZE] for start in range(0, len(distinct), BATCH_SIZE)]
        outcome = Outcome.concat(in_threads(lambda batch: self._judge(as_text(batch), junk), batches))
        return outcome if codes is None else outcome.take(codes)

    def spellings(self, values: Sequence[str]) -> tuple[str, ...]:
        """The keys that these values would have, were none of them ignored."""
        if not values:
            return ()
        cleansed = self._cleanse(pa.array(values, pa.string()))
        unread = cleansed.faults.get("malformed", np.zeros(len(values), dtype=bool))
        return tuple(key for key in cleansed.keys.filter(~unread).to_pylist() if key)

    def key_or_text(self, written: pa.Array) -> pa.Array:
        """The key that each value would have were it not ignored, or the value in lower case if it cannot be read."""
        cleansed = self._cleanse(written)
        is_unread = cleansed.faults.get("malformed", False) | (lengths(cleansed.keys) == 0)
        return pc.if_else(is_unread, pc.utf8_lower(written), cleansed.keys)

    @property
    def kind(self) -> FieldType:
        return type_of(self.field)

    def _cleanse(self, written: pa.Array) -> Cleansed:
        if self.field.references or not self.field.clean:
            return self._as_it_is(written)
        kind = self.kind
        too_long = np.zeros(len(written), dtype=bool)
        if kind.longest and lengths(written).max() > kind.longest:
            too_long = pc.utf8_length(written).to_numpy() > kind.longest
            written = pc.if_else(too_long, "", written)
        written = restore_integers(written)
        folded = fold(written, keep_letters=kind.keeps_letters)
        cleansed = kind.clean(
            Batch(written, folded, self.field, self.convention, self.of_people, self.keeps_extensions)
        )
        if kind.recleansed:
            cleansed = self._settle(cleansed, matches(folded, f"(?s){kind.recleansed}"))
        junk = is_placeholder(folded, kind.placeholders, kind.keeps_letters)
        changed = flags(pc.not_equal(folded, cleansed.keys))
        junk[changed] |= is_placeholder(cleansed.keys.filter(changed), kind.placeholders, kind.keeps_letters)
        if self.field.placeholders:
            # Those that the type cannot read have no key to be found by.
            junk |= among(folded, fold(pa.array(self.field.placeholders), keep_letters=kind.keeps_letters))
        junk |= cleansed.faults.get(PLACEHOLDER, False)
        others = {reason: found for reason, found in cleansed.faults.items() if reason != PLACEHOLDER}
        return replace(cleansed, faults={"too_long": too_long, PLACEHOLDER: junk, **others})

    def _settle(self, cleansed: Cleansed, pending: Flags) -> Cleansed:
        """Cleanse these keys again until they stop changing, so that a key is always its own key."""
        keys, junk = cleansed.keys, cleansed.faults.get(PLACEHOLDER, np.zeros(len(pending), dtype=bool))
        if cleansed.is_final is not None:
            pending &= ~cleansed.is_final
        for _ in range(_MOST_ROUNDS):
            if not pending.any():
                break
            before = keys.filter(pending)
            # A key no longer follows its source's convention: a name must not be turned round twice.
            again = self.kind.clean(Batch(before, fold(before), self.field, "", self.of_people))
            keys = pc.replace_with_mask(keys, pending, again.keys)
            junk[pending] |= again.faults.get(PLACEHOLDER, False)
            pending[pending] = flags(pc.not_equal(before, again.keys))
        return replace(cleansed, keys=keys, faults=cleansed.faults | {PLACEHOLDER: junk})

    def _as_it_is(self, written: pa.Array) -> Cleansed:
        if not self.field.check:
            return Cleansed(written)
        checked = clean_identifier(Batch(written, fold(written), self.field))
        return Cleansed(written, {FAILED_CHECK: checked.faults[FAILED_CHECK]})

    def _judge(self, written: pa.Array, own_placeholders: tuple[str, ...]) -> Outcome:
        cleansed = self._cleanse(written)
        faults: list[tuple[str, Flags]] = [*cleansed.faults.items(), (PLACEHOLDER, lengths(cleansed.keys) == 0)]
        for reason, keys in ((PLACEHOLDER, own_placeholders), (BLOCKLISTED, self.blocked)):
            if keys:
                faults.insert(0, (reason, among(cleansed.keys, keys)))
        first = np.full(len(written), -1, dtype=np.int8)
        for position in reversed(range(len(faults))):
            first[faults[position][1]] = position
        marks = _nulls(len(written)) if cleansed.marks is None else cleansed.marks
        if (first < 0).all():
            return Outcome(cleansed.keys, _nulls(len(written)), _nulls(len(written)), marks)
        if marks.null_count < len(marks):
            # An ignored value has no mark, unless the mark is all that it held.
            marks = pc.if_else((first < 0) | (lengths(cleansed.keys) == 0), marks, None)
        reasons = pa.array([reason for reason, _ in faults]).take(pa.array(first, mask=first < 0))
        loose = _nulls(len(written))
        if cleansed.loose is not None:
            loose = pc.if_else(among(reasons, (PLACEHOLDER, BLOCKLISTED)), None, cleansed.loose)
        return Outcome(pc.if_else(first < 0, cleansed.keys, None), reasons, loose, marks)


def as_text(values: pa.Array) -> pa.Array:
    """Non-null values as text, with one spelling for a number whatever its SQL type."""
    if pa.types.is_binary(values.type) or pa.types.is_large_binary(values.type):
        return pa.array([value.hex() for value in values.to_pylist()], pa.string())
    text = _in_utc(values).cast(pa.string())
    if pa.types.is_decimal(values.type):
        return where(text, r"^-?\d+\.\d*0$", lambda found: pc.ascii_rtrim(pc.ascii_rtrim(found, "0"), "."))
    if pa.types.is_floating(values.type):
        exact = flags(pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values).cast(pa.float64()), 2.0**53)))
        return where(text, exact, lambda _: values.filter(exact).cast(pa.int64()).cast(pa.string()))
    return text


def _in_utc(values: pa.Array) -> pa.Array:
    """An instant's date must not depend on the machine's time zone, in which DuckDB hands it over."""
    has_zone = pa.types.is_timestamp(values.type) and values.type.tz
    return values.cast(pa.timestamp(values.type.unit, "UTC")) if has_zone else values


def _nearly_distinct(values: pa.Array) -> bool:
    """Hashing a million strings costs more than cleansing the few that repeat. The result is the same."""
    if len(values) < 10 * _SAMPLE_SIZE:
        return False
    sample = values.take(np.arange(0, len(values), len(values) // _SAMPLE_SIZE))
    return len(sample.unique()) > 0.97 * len(sample)


def _nulls(count: int) -> pa.Array:
    return pa.nulls(count, pa.string())


def _take(column: pa.Array, positions: Ints | pa.Array) -> pa.Array:
    return _nulls(len(positions)) if column.null_count == len(column) else column.take(positions)
