"""Counting values over all parts, and giving each record the counts of its own."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, whole
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.numbering import in_key_order
from onefold.parts import in_ranges, selected, summed_over_ranges
from onefold.scoring import levels
from onefold.scoring.aspects import Aspect, aspects_of
from onefold.scoring.coding import are_counted, code, count_columns, kins_of
from onefold.scoring.grams import GRAM_BITS, holders, trigrams
from onefold.scoring.texts import gram_weights
from onefold.scoring.totals import Totals, shares_of, tally_of


def counted(keys: Frame, entity: Entity) -> tuple[Frame, Totals]:
    """The keys with their counts, so that `profile` can be made of any of them."""
    engine, aspects = keys.engine, aspects_of(entity)
    values = summed_over_ranges(partial(_count, entity), keys, "aspect", "text")
    held = selected(values, ["_part", "aspect", "code", "holders"], "holders > 0")
    carrying = engine.per_part(partial(_carry, entity), keys=in_ranges(keys), counts=held)

    kinds = values.query("""
        select aspect, holders, length, count(case when is_first then 1 end) as value_count, max(has_several) as several
        from frame group by aspect, holders, length""")
    tallies, weights = {}, {}
    for number, aspect in enumerate(aspects):
        own = kinds.filter(pc.field("aspect") == number)
        counts, lengths, repeats = (own[name].to_numpy() for name in ("holders", "length", "value_count"))
        shares = shares_of(aspect, counts, lengths, int(counts @ repeats))
        tallies[aspect.name] = tally_of(counts * repeats, shares, bool(pc.any(own["several"]).as_py()))
        if aspect.scale is levels.TEXTS:
            texts = selected(values, ["text"], f"aspect = {number} and is_first")
            weights[aspect.name] = _gram_weights(texts, int(repeats.sum()))

    sizes = np.zeros((2, len(entity.sources)), dtype=np.int64)
    sources = keys.query("""
        select source_rank, count(*) as records, count(nullif(represented_count, 0)) as representatives
        from frame group by source_rank""")
    sizes[:, sources["source_rank"].to_numpy()] = [sources["records"].to_numpy(), sources["representatives"].to_numpy()]
    return carrying, Totals(entity, sizes[0], sizes[1], tallies, weights)


def _numbers(entity: Entity) -> dict[Aspect, int]:
    return {aspect: number for number, aspect in enumerate(aspects_of(entity))}


def _count(entity: Entity, keys: pa.Table) -> pa.Table:
    keys, numbers, found = in_key_order(keys), _numbers(entity), []
    for kin in kins_of(entity):
        for coded in code(keys, kin):
            texts = coded.values.texts
            columns = {
                "aspect": np.full(len(texts), numbers[coded.aspect], dtype=np.int32),
                "code": np.arange(len(texts), dtype=np.int32),
                "text": texts,
                "length": pc.binary_length(texts),
                "has_several": np.full(len(texts), coded.has_several),
                "holders": coded.counts(are_counted(keys))[:-1],
            }
            found.append(pa.table(columns))
    return pa.concat_tables(found)


def _carry(entity: Entity, keys: pa.Table, counts: pa.Table) -> pa.Table:
    """The same records in the same order get the same codes as they did when they were counted."""
    keys, numbers = in_key_order(keys), _numbers(entity)
    aspect, codes, held = (counts[name].to_numpy() for name in ("aspect", "code", "holders"))
    for aspects in kins_of(entity):
        kin = code(keys, aspects)
        found = np.zeros((len(kin), len(kin[0].values)), dtype=np.int32)
        for row, own in zip(found, (aspect == numbers[each] for each in aspects), strict=True):
            row[codes[own]] = held[own]
        for name, column in count_columns(kin, found, len(keys)).items():
            keys = keys.append_column(name, column)
    return keys


def _gram_weights(texts: Frame, value_count: int) -> Floats:
    def count(rows: pa.Table) -> pa.Table:
        holding = holders(trigrams(whole(rows["text"])))
        return pa.table({"gram": np.flatnonzero(holding), "holders": holding[holding > 0]})

    sums = texts.engine.mapped(count, texts).query(
        "select gram, cast(sum(holders) as bigint) as holders from frame group by gram"
    )
    holding = np.zeros(1 << GRAM_BITS, dtype=np.int64)
    holding[sums["gram"].to_numpy()] = sums["holders"].to_numpy()
    return gram_weights(holding, value_count)
