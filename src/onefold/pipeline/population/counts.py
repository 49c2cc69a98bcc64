"""Term frequencies over all partitions. Each record then carries those of its own values."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, whole
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.numbering import in_key_order
from onefold.pipeline.population.ranges import in_ranges, summed_over_ranges
from onefold.pipeline.rows import selected
from onefold.scoring import levels
from onefold.scoring.coding import are_counted, code, count_columns, kins_of
from onefold.scoring.comparisons import Comparison, comparisons_of
from onefold.scoring.grams import GRAM_BITS, document_frequencies, trigrams
from onefold.scoring.texts import gram_weights
from onefold.scoring.totals import Totals, frequencies_of, summary_of


def counted(keys: Frame, entity: Entity) -> tuple[Frame, Totals]:
    """The keys with their counts, so that any subset of them can be profiled."""
    engine, comparisons = keys.engine, comparisons_of(entity)
    values = summed_over_ranges(partial(_count, entity), keys, "comparison", "text")
    held = selected(values, ["_partition", "comparison", "code", "frequency"], "frequency > 0")
    carrying = engine.per_partition(partial(_carry, entity), keys=in_ranges(keys), counts=held)

    kinds = values.query("""
        select comparison, frequency, length, count(case when is_first then 1 end) as value_count,
            max(has_several) as several
        from frame group by comparison, frequency, length""")
    summaries, weights = {}, {}
    for number, comparison in enumerate(comparisons):
        own = kinds.filter(pc.field("comparison") == number)
        counts, lengths, repeats = (own[name].to_numpy() for name in ("frequency", "length", "value_count"))
        frequencies = frequencies_of(comparison, counts, lengths, int(counts @ repeats))
        summaries[comparison.name] = summary_of(counts * repeats, frequencies, bool(pc.any(own["several"]).as_py()))
        if comparison.scale is levels.TEXTS:
            texts = selected(values, ["text"], f"comparison = {number} and is_first")
            weights[comparison.name] = _gram_weights(texts, int(repeats.sum()))

    sizes = np.zeros((2, len(entity.sources)), dtype=np.int64)
    sources = keys.query("""
        select source_rank, count(*) as records, count(nullif(represented_count, 0)) as representatives
        from frame group by source_rank""")
    sizes[:, sources["source_rank"].to_numpy()] = [sources["records"].to_numpy(), sources["representatives"].to_numpy()]
    return carrying, Totals(entity, sizes[0], sizes[1], summaries, weights)


def _numbers(entity: Entity) -> dict[Comparison, int]:
    return {comparison: number for number, comparison in enumerate(comparisons_of(entity))}


def _count(entity: Entity, keys: pa.Table) -> pa.Table:
    keys, numbers, found = in_key_order(keys), _numbers(entity), []
    for kin in kins_of(entity):
        for coded in code(keys, kin):
            texts = coded.values.texts
            columns = {
                "comparison": np.full(len(texts), numbers[coded.comparison], dtype=np.int32),
                "code": np.arange(len(texts), dtype=np.int32),
                "text": texts,
                "length": pc.binary_length(texts),
                "has_several": np.full(len(texts), coded.has_several),
                "frequency": coded.counts(are_counted(keys))[:-1],
            }
            found.append(pa.table(columns))
    return pa.concat_tables(found)


def _carry(entity: Entity, keys: pa.Table, counts: pa.Table) -> pa.Table:
    """The same records in the same order get the same codes as they did when they were counted."""
    keys, numbers = in_key_order(keys), _numbers(entity)
    comparison, codes, held = (counts[name].to_numpy() for name in ("comparison", "code", "frequency"))
    for comparisons in kins_of(entity):
        kin = code(keys, comparisons)
        found = np.zeros((len(kin), len(kin[0].values)), dtype=np.int32)
        for row, own in zip(found, (comparison == numbers[each] for each in comparisons), strict=True):
            row[codes[own]] = held[own]
        for name, column in count_columns(kin, found, len(keys)).items():
            keys = keys.append_column(name, column)
    return keys


def _gram_weights(texts: Frame, value_count: int) -> Floats:
    def count(rows: pa.Table) -> pa.Table:
        holding = document_frequencies(trigrams(whole(rows["text"])))
        return pa.table({"gram": np.flatnonzero(holding), "frequency": holding[holding > 0]})

    sums = texts.engine.mapped(count, texts).query(
        "select gram, cast(sum(frequency) as bigint) as frequency from frame group by gram"
    )
    holding = np.zeros(1 << GRAM_BITS, dtype=np.int64)
    holding[sums["gram"].to_numpy()] = sums["frequency"].to_numpy()
    return gram_weights(holding, value_count)
