"""The SQL of E_changes, run without dbt, against the difference between the crosswalks of successive nights."""

import random
from functools import cache
from types import SimpleNamespace

import duckdb
import jinja2
import pyarrow.compute as pc
import pyarrow.csv
import pytest
from entities import entity_of
from formats.samples import HERE
from ledger.test_histories import histories
from nights import Nights
from project import ROOT

from onefold.ledger.rows import SCHEMA


@cache
def changes_sql():
    """With the filter for killed runs that Spark needs, which DuckDB can run too."""
    onefold = SimpleNamespace(
        _model=lambda name: name,
        _finished_runs=lambda name: f"{name} where run_number in (select run_number from {name} where kind = 'run')",
        _inputs=lambda relations: f"with ledger as (select * from {relations['ledger']})",
    )
    text = "".join((ROOT / f"macros/ledger/{name}.sql").read_text("utf-8") for name in ("changes", "memberships"))
    # Jinja exports no macro whose name starts with an underscore.
    macros = jinja2.Template(text.replace("macro _", "macro private_")).make_module({"onefold": onefold})
    vars(onefold).update({name.removeprefix("private"): macro for name, macro in vars(macros).items()})
    return macros.changes("thing")


def changes(nights):
    with duckdb.connect() as connection:
        connection.register("thing_ledger", nights.ledger)
        return sorted(connection.sql(changes_sql()).fetchall())


def words(nights, *groups, **options):
    """The change of each record in one more night."""
    nights.run(*groups, **options)
    return {record: change for run, _, record, _, _, change in changes(nights) if run == last_run(nights)}


def last_run(nights):
    return pc.max(nights.ledger["run_number"]).as_py()


def kill_last_run(nights):
    nights.ledger = nights.ledger.filter((pc.field("kind") != "run") | (pc.field("run_number") < last_run(nights)))


def declare(nights, source, formerly=None):
    nights.entity = entity_of({"name": {}}, {source: {"allow_empty": True, "formerly": formerly}})


def test_each_change_has_its_word():
    nights = Nights()
    assert words(nights, "a b c", "d e", "f") == dict.fromkeys("abcdef", "added")
    assert words(nights, "a b c", "d e", "f") == {}
    assert words(nights, "a b c d e", "g") == {"d": "merged", "e": "merged", "f": "removed", "g": "added"}
    assert words(nights, "a b c", "d e", "f", "g") == {"d": "split", "e": "split", "f": "added"}
    assert words(nights, "a b", "c d e", "f", "g") == {"c": "moved"}
    assert words(nights, "a", "b", "c d e", "f", "g") == {"b": "split"}


def test_a_record_that_is_away_misses_a_merge_and_returns_to_the_live_id():
    nights = Nights()
    old, young = nights.run("a b c", "d e")
    nights.run("a b c", "d")
    nights.run("a b c d")
    nights.run("a b c d e")
    assert [row for row in changes(nights) if row[2] == "e"] == [
        (1, "s", "e", None, young, "added"),
        (2, "s", "e", young, None, "removed"),
        (4, "s", "e", None, old, "added"),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_changes_are_the_differences_between_crosswalks(seed):
    """Values change, runs are killed, the source is renamed twice and gets its first name back, and r03 is erased."""
    nights, chance = Nights(), random.Random(seed)
    renamed_in = dict(zip(sorted(chance.sample(range(1, 14), 3)), "tus", strict=True)) if seed % 2 else {}
    erased_in = chance.randrange(6, 20)
    source, before, expected, erased = "s", {}, [], set()

    def values(record):
        return f"{record} {chance.randrange(2)}", None, None

    for night, groups in enumerate(histories(seed)):
        declare(nights, renamed_in.get(night, source), source if night in renamed_in else None)
        source = renamed_in.get(night, source)
        if chance.random() < 0.15:
            nights.run(["r00", "r01", "stray"], accept=True)
            kill_last_run(nights)
        ids = nights.run(*groups, values=values, erasures=[(source, "r03")] * (night >= erased_in), accept=True)
        now = {(source, record): id_ for id_, group in zip(ids, groups, strict=True) for record in group}
        erased |= {record for (_, record), id_ in now.items() if id_ is None}
        for name in before.keys() | now.keys():
            if before.get(name) != now.get(name):
                expected.append((last_run(nights), *name, before.get(name), now.get(name)))
        before = now

    named = {(row["source_name"], row["record_id"]) for row in nights.rows("assignment")}
    found = changes(nights)
    assert [row[:5] for row in found] == sorted(row for row in expected if row[1:3] in named)
    assert not erased & {row[2] for row in found}


def test_who_left_under_format_1_is_removed_by_the_first_run_of_format_2():
    """f left in run 4, which merged `c` and `d e` into `a b` and erased `g h`."""
    nights = Nights()
    options = pyarrow.csv.ConvertOptions(column_types=SCHEMA, strings_can_be_null=True)
    nights.ledger = pyarrow.csv.read_csv(HERE / "ledger_1.csv", convert_options=options)
    nights.run("a b c d e")
    assert [f"{run} {record} {change}" for run, _, record, _, _, change in changes(nights)] == [
        *("1 a added", "1 b added", "2 c added", "2 f added", "3 d added", "3 e added"),
        *("4 c merged", "4 d merged", "4 e merged", "5 f removed"),
    ]
