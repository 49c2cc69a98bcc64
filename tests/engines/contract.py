"""What every engine must do. A subclass supplies the fixture `engine`, whose parts hold 10 records."""

from datetime import date, datetime

import pyarrow as pa
import pytest

from onefold.errors import OnefoldError

ODD = 'a.b, `c` "d" ${e}'
TEXTS = ["it's", "back\\slash\\", '"quoted"', "${env:HOME}", "%s {x} :y ?", "line\nbreak", "花", ""]
NESTED = pa.table(
    {
        "n": [0, 1, 2],
        ODD: ["x", None, ""],
        "list": [["a", None], [], None],
        "structs": [[{"field": "f", "value": None}], None, []],
        "day": [date(1500, 1, 2), None, date(2026, 3, 4)],
        "time": [datetime(2026, 3, 29, 2, 30), None, None],
        "weight": pa.array([0.1, None, float("inf")], pa.float32()),
    }
)


def numbers(count):
    return pa.table({"n": pa.array(range(count), pa.int64())})


def in_order(frame, column="n"):
    return frame.read().sort_by(column).to_pylist()


class Contract:
    def test_rows_come_back_as_they_went(self, engine):
        stored = engine.stored(engine.sql("select * from t", t=NESTED))
        assert (stored.columns, stored.count(), in_order(stored)) == (NESTED.column_names, 3, NESTED.to_pylist())

    def test_an_empty_chunk_loses_no_rows(self, engine):
        ragged = pa.concat_tables([numbers(2), numbers(0), numbers(3)])
        assert engine.sql("select * from t", t=ragged).count() == 5

    def test_a_frame_reads_columns_expressions_and_queries(self, engine):
        frame = engine.sql("select * from t", t=NESTED)
        assert frame.read([ODD], "n = 0").to_pylist() == [{ODD: "x"}]
        assert frame.read({ODD: frame.as_text("n")}, "n = 2").to_pylist() == [{ODD: "2"}]
        query = "with doubled as (select n * 2 as n from frame) select n from doubled order by n desc"
        assert frame.query(query)["n"].to_pylist() == [4, 2, 0]

    def test_a_literal_is_its_text(self, engine):
        frame = engine.sql("select * from t", t=numbers(1))
        found = frame.query(f"select {', '.join(f'{frame.literal(t)} as t{n}' for n, t in enumerate(TEXTS))}")
        assert [column[0].as_py() for column in found] == TEXTS

    def test_types_have_kinds_and_bad_sql_a_complaint(self, engine):
        frame = engine.sql("select * from t", t=NESTED)
        kinds = [frame.type_of(sql).kind for sql in [*map(frame.quote, frame.columns), "n > 1"]]
        assert kinds == ["number", "text", "other", "other", "time", "time", "number", "boolean"]
        for sql, complaint in (("missing", "missing"), ("(n +)", "(?i)syntax")):
            with pytest.raises(OnefoldError, match=complaint):
                frame.type_of(sql)

    def test_a_missing_table_asks_for_a_build(self, engine):
        with pytest.raises(OnefoldError, match="run `dbt build`"):
            engine.table("nowhere.nothing")

    def test_hashes_are_wide_and_equal_for_equal_values(self, engine):
        sql = f"select {engine.hash('n')} as wide, {engine.hash('cast(n as integer)')} as narrow from t"
        wide, narrow = engine.sql(sql, t=numbers(200)).read().to_pydict().values()
        assert wide == narrow
        assert (len(set(wide)), min(wide) >= 0, max(wide) > 2**62) == (200, True, True)

    def test_mapped_hands_over_large_pieces(self, engine):
        def step(rows):
            return rows.append_column(ODD, pa.repeat(len(rows), len(rows)))

        found = in_order(engine.mapped(step, engine.sql("select * from t", t=numbers(95))))
        sizes = [row[ODD] for row in found]
        assert [row["n"] for row in found] == list(range(95))
        assert max(sizes) == 10
        assert sizes.count(10) >= 60

    def test_per_part_brings_the_frames_together(self, engine):
        def step(rows, nested):
            seen = repr((sorted(rows["n"].to_pylist()), nested.to_pylist()))
            return pa.table({"seen": pa.array([seen]).dictionary_encode()})

        rows = engine.sql("select n, n % 2 as _partition from t", t=numbers(4))
        nested = engine.sql("select n * 7 as _partition, * from t", t=NESTED)
        found = engine.per_partition(step, rows=rows, nested=nested).read()["seen"].to_pylist()
        first, second, third = ([row] for row in NESTED.to_pylist())
        assert sorted(found) == sorted(map(repr, [([0, 2], first), ([1, 3], []), ([], second), ([], third)]))

    def test_no_rows_still_give_columns(self, engine):
        def step(rows):
            return pa.table({"count": [len(rows)]})

        nothing = engine.sql("select n, n as _partition from t", t=numbers(0))
        for found in (engine.per_partition(step, rows=nothing), engine.mapped(step, nothing)):
            assert (found.columns, found.count()) == (["count"], 0)
        assert engine.numbered(nothing, "n", "place").read().column_names == ["n", "_partition", "place"]

    def test_numbered_counts_in_order(self, engine):
        frame = engine.stored(engine.sql("select n, n % 3 as kind from t", t=numbers(500)))
        found = in_order(engine.numbered(frame, "kind desc, n", "place"), "place")
        assert [row["place"] for row in found] == list(range(500))
        assert [row["n"] for row in found] == sorted(range(500), key=lambda n: (-(n % 3), n))

    def test_a_step_s_fault_is_its_plain_message(self, engine):
        def step(rows):
            if len(rows):
                raise OnefoldError("Source 花 is at fault:\n  mend it.")
            return rows

        with pytest.raises(OnefoldError) as raised:
            engine.mapped(step, engine.sql("select * from t", t=numbers(1)))
        assert str(raised.value) == "Source 花 is at fault:\n  mend it."
