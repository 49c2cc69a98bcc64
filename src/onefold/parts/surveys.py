"""Surveys of how values are written, summed over all parts."""

from collections import Counter, defaultdict
from collections.abc import Callable

import pyarrow as pa

from onefold.engines import Frame
from onefold.keys.conventions import MOST_FINDINGS, Survey

FINDINGS = pa.schema({"name": pa.string(), "place": pa.int32(), "finding": pa.string(), "times": pa.int64()})


def surveyed(survey: Callable[[pa.Table], Survey], frame: Frame) -> Survey:
    def findings(rows: pa.Table) -> pa.Table:
        found = [(*place, *finding) for place, counts in survey(rows).items() for finding in counts.items()]
        return pa.Table.from_pylist([dict(zip(FINDINGS.names, row, strict=True)) for row in found], FINDINGS)

    sql = f"""
        select name, place, finding, times
        from (
            select name, place, finding, sum(times) as times,
                row_number() over (partition by name, place order by finding) as nth
            from frame
            group by name, place, finding
        ) as summed
        where nth <= {MOST_FINDINGS}
        order by finding"""
    summed: Survey = defaultdict(Counter)
    for row in frame.engine.mapped(findings, frame).query(sql).to_pylist():
        summed[row["name"], row["place"]][row["finding"]] = int(row["times"])
    return dict(summed)
