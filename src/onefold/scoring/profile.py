"""An entity's keys as integer codes, with how common each value is."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Floats, Ints, encode, flatten, ranges, run_starts, whole
from onefold.declaration.entity import Entity
from onefold.scoring import levels
from onefold.scoring.aspects import Aspect, aspects_of, keys_of
from onefold.scoring.texts import Corpus
from onefold.scoring.values import Values
from onefold.threads import in_threads

# A smaller table is read as a sample from this many records: that six records hold one Marsh does not make it common.
LEAST_POPULATION = 1000
MAX_VALUES_PER_RECORD = 12


@dataclass
class Column:
    """The keys of one aspect."""

    aspect: Aspect
    values: Values
    codes: Ints
    """Each record's first value, or -1."""
    several: tuple[Ints, Ints] | None
    """If any record has more than one value: the bounds of each record's values, and all codes end to end."""
    counts: Ints
    """For each code, how many records hold it, twins counting once. The last entry is for no value."""
    shares: Floats
    """For each code, the chance that an unrelated record has that value."""
    partners: list["Column"] = field(default_factory=list, repr=False)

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
    def agreement(self) -> float:
        """The chance that two unrelated records agree."""
        total = self.counts.sum()
        return float((self.counts[:-1] * self.shares).sum() / total) if total else 1 / LEAST_POPULATION

    @cached_property
    def rarities(self) -> Ints:
        """`shares` in half bits."""
        return np.rint(-2 * np.log2(self.shares)).clip(0, 63).astype(np.uint8)


@dataclass
class Profile:
    entity: Entity
    columns: list[Column]
    sources: Ints
    """Each record's source, as a position in `entity.sources`."""
    representatives: Ints
    standing_for: Ints
    """For each record, how many records it represents, itself included."""

    @property
    def population(self) -> int:
        return max(len(self.representatives), LEAST_POPULATION)

    @cached_property
    def duplicate_free(self) -> Flags:
        return np.array([source.duplicate_free for source in self.entity.sources.values()])

    def may_match(self, left: Ints, right: Ints) -> Flags:
        return (self.sources[left] != self.sources[right]) | ~self.duplicate_free[self.sources[left]]

    @cached_property
    def corpus(self) -> Corpus:
        columns = [column for column in self.columns if column.aspect.scale is levels.TEXTS]
        return Corpus({column.aspect.name: column for column in columns})


def profile(keys: pa.Table, entity: Entity) -> Profile:
    records = np.arange(keys.num_rows)
    counted = whole(keys["twin_key"]).to_numpy() == records
    standing_for = np.bincount(whole(keys["representative_key"]).to_numpy(), minlength=keys.num_rows)
    aspects = aspects_of(entity)
    kins: dict[str, list[Aspect]] = {}
    for aspect in aspects:
        kins.setdefault(aspect.trait.kin or f" {aspect.name}", []).append(aspect)
    encoded = in_threads(lambda kin: _encode(keys, kin, counted), kins.values())
    found = {column.aspect: column for kin in encoded for column in kin}
    sources = whole(keys["source_rank"]).to_numpy().astype(np.int16)
    return Profile(entity, [found[a] for a in aspects], sources, np.flatnonzero(standing_for), standing_for)


def _encode(keys: pa.Table, kin: list[Aspect], counted: Flags) -> list[Column]:
    """Columns that share one dictionary, so that a value in the wrong one of them is recognised."""
    own_keys = [keys_of(aspect, keys) for aspect in kin]
    flat = [flatten(own) if pa.types.is_list(own.type) else (None, own) for own in own_keys]
    all_codes, distinct = encode(pa.concat_tables(pa.table({"key": texts.cast(pa.string())}) for _, texts in flat)[0])
    values, columns = Values(distinct), []
    for aspect, (rows, texts) in zip(kin, flat, strict=True):
        codes, all_codes = all_codes[: len(texts)], all_codes[len(texts) :]
        columns.append(_column(aspect, values, codes, rows, counted))
    for position, column in enumerate(columns):
        near = [other for at, other in enumerate(columns) if 0 < abs(at - position) <= 2]
        column.partners = [other for other in near if other.several is None and column.several is None]
    return columns


def _column(aspect: Aspect, values: Values, codes: Ints, rows: Ints | None, counted: Flags) -> Column:
    """`rows` gives the record of each code, where the keys are lists."""
    first, several = codes, None
    if rows is not None:
        first = np.full(len(counted), -1, dtype=np.int32)
        first[rows[::-1]] = codes[::-1]
        if not run_starts(rows).all():
            several = np.searchsorted(rows, np.arange(len(counted) + 1)), codes
        counted = counted[rows]
    counts = np.bincount(codes[counted & (codes >= 0)], minlength=len(values) + 1).astype(np.int32)
    return Column(aspect, values, first, several, counts, _shares(aspect, values, counts[:-1]))


def _shares(aspect: Aspect, values: Values, counts: Ints) -> Floats:
    total = max(int(counts.sum()), 1)
    # The two records being compared say nothing about how many others hold their value.
    others = np.maximum(counts - 2, 0) if aspect.repeats_by_chance else np.zeros(len(counts))
    if aspect.is_continuous:
        # The longer a title, the likelier that its repeats are records of one entity.
        others = others * 0.5 ** (pc.binary_length(values.texts).to_numpy() / 12)
    shares = np.maximum((others + aspect.trait.strangers) / max(total, LEAST_POPULATION), (others - 20) / total)
    if aspect.trait.strangers < 1:
        # However seldom it is seen, a short value is easy to hit on.
        shares = np.maximum(shares, 0.15 ** np.minimum(pc.binary_length(values.texts).to_numpy(), 20))
    return shares.astype(np.float32)
