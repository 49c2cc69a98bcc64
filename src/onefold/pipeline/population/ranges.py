"""Counting over all records, in partitions of consecutive record keys."""

import pyarrow as pa

from onefold.engines import Frame, Step


def in_ranges(frame: Frame) -> Frame:
    """Parts of consecutive record keys, numbered from zero."""
    size = frame.engine.partition_records
    return frame.engine.sql(f"select *, cast(floor(record_key / {size}) as bigint) as _partition from t", t=frame)


def summed_over_ranges(count: Step, keys: Frame, *by: str) -> Frame:
    """What `count` finds in each range of the keys, with its `frequency` summed over all ranges.

    Each row keeps its `_partition`, so that the sum can go back there. `is_first` marks one row for each value of `by`.
    """
    engine, size = keys.engine, keys.engine.partition_records

    def counted(keys: pa.Table) -> pa.Table:
        rows = count(keys)
        return rows.append_column(
            "_partition", pa.repeat(keys["record_key"][0].as_py() // size if len(keys) else 0, len(rows))
        )

    counts = engine.per_partition(counted, keys=in_ranges(keys))
    others = ", ".join(name for name in counts.columns if name != "frequency")
    window = f"over (partition by {', '.join(by)})"
    sql = f"""
        select {others}, cast(sum(frequency) {window} as bigint) as frequency,
            _partition = min(_partition) {window} as is_first
        from counts"""
    return engine.stored(engine.sql(sql, counts=counts))
