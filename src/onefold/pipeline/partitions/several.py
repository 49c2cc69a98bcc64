"""Several partitions: the rows stay with the engine, and only samples and sums come to this process."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.engines import Engine, FitText, Frame, Step
from onefold.keys.conventions import MOST_FINDINGS, Survey
from onefold.pipeline.partitions.components import component_labels, with_component
from onefold.pipeline.partitions.interface import PARTITION_KEY, Graph, Partitions, Pieces
from onefold.pipeline.rows import Rows, selected

# The references are indexed anew for each partition of the inputs, so their own partitions are this much larger.
REFERENCES_PER_RECORD = 10
FINDINGS = pa.schema({"name": pa.string(), "place": pa.int32(), "finding": pa.string(), "times": pa.int64()})
SUMMED_FINDINGS = f"""
    select name, place, finding, times
    from (
        select name, place, finding, sum(times) as times,
            row_number() over (partition by name, place order by finding asc) as nth
        from frame
        group by name, place, finding
    ) as summed
    where nth <= {MOST_FINDINGS}
    order by finding asc"""


def hash_partitioned(frame: Frame, record_count: int, *columns: str) -> Frame:
    """With the column `_partition`, in as many partitions as `record_count` records need."""
    engine = frame.engine
    count = record_count // engine.partition_records + 1
    return engine.sql(f"select *, {engine.hash(*map(frame.quote, columns))} % {count} as _partition from t", t=frame)


@dataclass(frozen=True)
class SeveralPartitions(Partitions):
    engine: Engine
    record_count: int

    @property
    def is_single(self) -> bool:
        return False

    def by(self, rows: Rows, *columns: str) -> Frame:
        return hash_partitioned(rows, self.record_count, *columns)

    def by_block(self, members: Frame, *columns: str) -> Frame:
        return hash_partitioned(members, members.count(), *columns)

    def by_label(self, frame: Frame) -> Frame:
        own = ", ".join(frame.quote(name) for name in frame.columns if name != PARTITION_KEY)
        return self.engine.sql(f"select {own}, {PARTITION_KEY} as _partition from t", t=frame)

    def by_component(self, graph: Callable[[], Graph], **tables: tuple[Frame, str]) -> dict[str, Rows]:
        edges, check = graph()
        labels = component_labels(edges)
        if check:
            check(labels)
        return {
            name: selected(self.by(with_component(frame, node, labels), "_component"), [*frame.columns, "_partition"])
            for name, (frame, node) in tables.items()
        }

    def following(self, frame: Frame, column: str, leader: Rows) -> Frame:
        sql = f"""
            select t.*, held._partition
            from t inner join (select distinct _partition, record_key from leader) as held
                on t.{column} = held.record_key"""
        return self.engine.sql(sql, t=frame, leader=leader)

    def run(self, step: Step, **tables: Rows) -> Frame:
        return self.engine.per_partition(step, **tables)

    def run_labelled(self, step: Step, **tables: Rows) -> Rows:
        def labelled(**given: pa.Table) -> pa.Table:
            rows = step(**given)
            return rows.append_column(PARTITION_KEY, pa.repeat(pc.min(given["keys"]["record_key"]), len(rows)))

        return self.run(labelled, **tables)

    def run_crossed(
        self, step: Step, merge: Step, inputs: Rows, by: Sequence[str], references: Rows, place: str
    ) -> Frame:
        engine = self.engine
        across = inputs.count() // engine.partition_records + 1
        down = references.count() // (REFERENCES_PER_RECORD * engine.partition_records) + 1
        found = self.run(
            step,
            inputs=self._copied(self.distinct(inputs), down, f"{engine.hash(*by)} % {across} * {down} + piece"),
            references=self._copied(references, across, f"piece * {down} + {place} % {down}"),
        )
        return found if down == 1 else self.run(merge, found=self.by_block(found, *by))

    def loaded(self, frame: Frame, fit: FitText | None = None, order: str = "") -> Frame:
        return frame

    def stored(self, frame: Frame) -> Frame:
        return self.engine.stored(frame)

    def pieces(self, rows: Rows) -> Frame:
        return rows

    def surveyed(self, survey: Callable[[pa.Table], Survey], pieces: Pieces) -> Survey:
        def findings(rows: pa.Table) -> pa.Table:
            found = [(*place, *finding) for place, counts in survey(rows).items() for finding in counts.items()]
            return pa.Table.from_pylist([dict(zip(FINDINGS.names, row, strict=True)) for row in found], FINDINGS)

        summed: Survey = defaultdict(Counter)
        for row in self.mapped(findings, pieces).query(SUMMED_FINDINGS).to_pylist():
            summed[row["name"], row["place"]][row["finding"]] = int(row["times"])
        return dict(summed)

    def mapped(self, step: Step, pieces: Pieces) -> Frame:
        assert not isinstance(pieces, list)
        return self.engine.mapped(step, pieces)

    def numbered(self, rows: Rows, order: str, name: str, select: str = "*", start: int = 0) -> Frame:
        own = ", ".join(map(rows.quote, rows.columns)) if select == "*" else select
        sql = f"select {own}, {name} + {start} as {name} from t"
        return self.engine.sql(sql, t=self.engine.numbered(rows, order, name))

    def distinct(self, rows: Rows) -> Frame:
        return self.engine.sql("select distinct * from t", t=rows)

    def _copied(self, frame: Frame, times: int, partition: str) -> Frame:
        """`partition` is SQL, in which `piece` numbers the copies of a row."""
        sql = f"select t.*, {partition} as _partition from t cross join pieces"
        return self.engine.sql(sql, t=frame, pieces=pa.table({"piece": np.arange(times)}))
