"""An entity too large for one process, in parts.

These modules hold no matching logic. Each brings together the rows that a step of the logic must see together, and has
the engine run that step on every part. Only samples and sums come back to the process that runs dbt.
"""

from collections.abc import Sequence

import pyarrow as pa

from onefold.engines import Engine, Frame, Step

# A part holds this many times more rows where they are a few numbers each.
NARROW = 20


def fits(engine: Engine, record_count: int) -> bool:
    """Whether one process may take so many records."""
    return record_count <= engine.part_records


def part_of(engine: Engine, record_count: int, *by: str) -> str:
    """SQL for the column `_part`, which is equal for rows that agree on the expressions `by`."""
    return f"{engine.hash(*by)} % {record_count // engine.part_records + 1} as _part"


def parted(frame: Frame, record_count: int, *by: str) -> Frame:
    return frame.engine.sql(f"select *, {part_of(frame.engine, record_count, *by)} from t", t=frame)


def in_ranges(frame: Frame) -> Frame:
    """Parts of consecutive record keys, numbered from zero."""
    size = frame.engine.part_records
    return frame.engine.sql(f"select *, cast(floor(record_key / {size}) as bigint) as _part from t", t=frame)


def selected(frame: Frame, columns: Sequence[str], where: str = "true") -> Frame:
    return frame.engine.sql(f"select {', '.join(map(frame.quote, columns))} from t where {where}", t=frame)


def summed_over_ranges(count: Step, keys: Frame, *by: str) -> Frame:
    """What `count` finds in each range of the keys, with its `holders` summed over all ranges.

    Each row keeps its `_part`, so that the sum can go back there. `is_first` marks one row for each value of `by`.
    """
    engine, size = keys.engine, keys.engine.part_records

    def counted(keys: pa.Table) -> pa.Table:
        rows = count(keys)
        return rows.append_column(
            "_part", pa.repeat(keys["record_key"][0].as_py() // size if len(keys) else 0, len(rows))
        )

    counts = engine.per_part(counted, keys=in_ranges(keys))
    others = ", ".join(name for name in counts.columns if name != "holders")
    window = f"over (partition by {', '.join(by)})"
    sql = f"select {others}, cast(sum(holders) {window} as bigint) as holders, _part = min(_part) {window} as is_first"
    return engine.stored(engine.sql(f"{sql} from counts", counts=counts))
