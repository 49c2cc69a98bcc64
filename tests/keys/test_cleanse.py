"""From a table of records to its keys."""

import datetime
import random
from decimal import Decimal

import duckdb
import pyarrow as pa
import pytest
from entities import make_keys
from keys.keyed import entity_of, keys_of, records_of

from onefold.declaration.field import Field
from onefold.errors import OnefoldError
from onefold.fields.registry import FIELD_TYPES
from onefold.keys import values as value_steps
from onefold.keys.cleanse import clean_values, cleanse_partition
from onefold.keys.conventions import decide, merge, survey
from onefold.keys.names import supplied_fields

DATE, EMAIL = {"x": {"type": "date"}}, {"x": {"type": "email"}}
NAMES = {"name": {"type": "full_name"}, "first": {"type": "given_name"}, "last": {"type": "family_name"}}


def reasons(keys):
    return [ignored and [(entry["value"], entry["reason"]) for entry in ignored] for ignored in keys["_ignored"]]


@pytest.mark.parametrize("column", [pa.array([], pa.string()), pa.nulls(2), pa.nulls(1, pa.int32())])
def test_no_values(column):
    fields = {kind: {"type": kind} for kind in FIELD_TYPES}
    keys = make_keys(records_of(dict.fromkeys(fields, column)), entity_of(fields))
    beside = ["_mark_given_name", "_mark_full_name", "_mark_company_name", "_loose_date", "_ignored"]
    assert sorted(keys.column_names, key=lambda name: name.startswith("_")) == [*fields, *beside]
    assert {column.type for column in keys.columns[:-1]} == {pa.string()}
    assert all(found.null_count == len(found) == len(column) for found in keys.columns)


@pytest.mark.parametrize(
    ("kind", "column", "key"),
    [
        ("phone", pa.array([79126041827.0]), "79126041827"),
        ("identifier", pa.array([4509283746100000.0]), "4509283746100000"),
        ("identifier", pa.array([Decimal("1040.00")]), "1040"),
        ("postcode", pa.array([1040]), "1040"),
        ("number", pa.array([1e-7]), "0.0000001"),
        ("number", pa.array([float("nan")]), None),
        ("date", pa.array([datetime.date(1984, 3, 7)]), "1984-03-07"),
        ("date", pa.array([datetime.datetime(1984, 3, 7, 23, 59)]), "1984-03-07"),
        ("date", pa.array([19840307]), "1984-03-07"),
        ("identifier", pa.array([b"\xff\x1a"]), "ff1a"),
        ("category", pa.array([False]), "false"),
        ("text", pa.array(["Élm"], pa.large_string()), "elm"),
        ("text", pa.array(["Elm"]).dictionary_encode(), "elm"),
        ("text", pa.array(["oak", "Élm"])[1:], "elm"),
    ],
)
def test_any_column_type(kind, column, key):
    assert keys_of({"x": {"type": kind}}, x=column)["x"] == [key]
    assert clean_values(column, Field(type=kind)).to_pylist() == [key]


def test_a_list_can_be_carried_but_not_matched():
    assert keys_of({"x": {"match": False}}, x=[["n/a", "oak"]]) == {"_ignored": [None]}
    with pytest.raises(OnefoldError, match="'x' is of type list"):
        keys_of(EMAIL, x=[["ivo@q.io", "una@q.io"]])


def test_further_columns_and_former_values_make_a_sorted_list():
    keys = keys_of(
        {"x": {"type": "email", "history": True}},
        x=["una@q.io", None, "none"],
        _2_x=["Ivo@q.io", None, "none"],
        _former_x=[["UNA@q.io", None, "ann@q.io"], None, []],
    )
    assert keys["x"] == [["ann@q.io", "ivo@q.io", "una@q.io"], None, None]
    assert reasons(keys) == [None, None, [("none", "placeholder")] * 2]


def test_each_source_has_its_own_date_order_and_decimal_mark():
    keys = keys_of(
        DATE | {"n": {"type": "number"}},
        source_rank=[0, 0, 1, 1],
        x=["07/03/1984", "25/11/1990", "07/03/1984", "11/25/1990"],
        n=["1,234", "0,5", "1,234", "0.5"],
    )
    assert keys["x"] == ["1984-03-07", "1990-11-25", "1984-07-03", "1990-11-25"]
    assert keys["n"] == ["1.234", "0.5", "1234", "0.5"]


@pytest.mark.parametrize("others", [[], ["1990-11-25"], ["25/11/1990", "11/25/1990"]])
def test_an_order_that_cannot_be_told_asks_for_a_format(others):
    columns = {"source_rank": [1] * (1 + len(others)), "x": ["07/03/1984", *others]}
    with pytest.raises(OnefoldError, match=r"'x' of source 'web' holds '07/03/1984'.*format: \{web: "):
        keys_of(DATE, **columns)
    assert keys_of({"x": {"type": "date", "format": {"web": "%m/%d/%Y"}}}, **columns)["x"][0] == "1984-07-03"


def test_an_order_that_cannot_matter_stops_nothing():
    assert keys_of(DATE, x=["05/05/1984", "25/11/1990", "11/25/1990"])["x"] == ["1984-05-05", *["1990-11-25"] * 2]
    assert reasons(keys_of({"x": {"type": "date", "match": False}}, x=["07/03/1984"])) == [None]


def test_a_few_slips_do_not_hide_the_order():
    assert keys_of(DATE, x=["07/03/1984", "11/25/1990", *["25/11/1990"] * 20])["x"][:2] == ["1984-03-07", "1990-11-25"]


def test_only_impossible_and_partial_dates_are_loose():
    keys = keys_of(DATE, x=["25/11/1990", "31/02/1984", "19841307", "March 1984", "0000-00-00", "soon"])
    assert keys["_loose_x"] == [None, "1984-02-31", "1984-13-07", "1984-03-00", None, None]


def test_region_by_row():
    fields = {"x": {"type": "phone", "region": {"field": "land", "default": "US"}}, "land": {"match": False}}
    lands = ["ru", "RUS", "Россия", "日本", "United Kingdom", None, "N/A"]
    numbers = [*["8 912 604 1827"] * 3, "03-3604-1827", "020 7946 0018", *["212 604 1827"] * 2]
    expected = [*["+79126041827"] * 3, "+81336041827", "+442079460018", *["+12126041827"] * 2]
    assert keys_of(fields, x=numbers, land=lands)["x"] == expected


def test_the_blocklist_is_cleansed_as_its_field():
    fields = {"x": {"type": "phone", "region": "US"}, "note": {"match": False}}
    listed = [("x", "(212) 604-1827"), ("NOTE", "See File"), ("x", None)]
    keys = keys_of(fields, listed, x=["+12126041827", "2126041828"], note=[None, "see file."])
    assert keys["x"] == [None, "+12126041828"]
    assert reasons(keys) == [[("+12126041827", "blocklisted")], [("see file.", "blocklisted")]]


def test_the_blocklist_must_name_a_field():
    with pytest.raises(OnefoldError, match="Did you mean 'email'"):
        keys_of({"email": {}}, [("emial", "x")], email=["x"])


def test_carried_fields_report_junk_but_have_no_key():
    real = ["0", "1", "M", "no", "none", "111", "1111111", "нет", "✓"]
    keys = keys_of({"x": {"match": False}}, x=[*real, "N/A", "unknown", "-"])
    assert list(keys) == ["_ignored"]
    assert [found is None for found in reasons(keys)] == [True] * len(real) + [False] * 3
    assert reasons(keys_of({"x": {"match": False, "clean": False}}, x=["N/A"])) == [None]


def test_own_placeholders_keep_their_sign():
    keys = keys_of({"x": {"type": "number", "placeholders": [-1, "9,999"]}}, x=["-1.0", "1", "9999", "-1.1"])
    assert keys["x"] == [None, "1", None, "-1.1"]


def test_references_are_compared_as_they_are():
    field = {"references": {"entity": "company", "source": "crm"}}
    assert keys_of({"x": field}, x=["0000000", "aB"])["x"] == ["0000000", "aB"]


@pytest.mark.parametrize(
    ("kind", "sql"),
    [("phone", "1111111111::double"), ("phone", "0::decimal(9, 2)"), ("phone", "0"), ("date", "date '1900-01-01'"),
     ("date", "timestamp '1900-01-01'"), ("date", "timestamp '1900-01-01 00:00:10.250'"), ("number", "'nan'::double")],
)  # fmt: skip
def test_an_ignored_value_reads_as_sql_casts_it(kind, sql):
    table = duckdb.sql(f"select {sql} as x, x::varchar as text").to_arrow_table()
    assert reasons(keys_of({"x": {"type": kind}}, x=table["x"])) == [[(table["text"][0].as_py(), "placeholder")]]


def test_role_mailboxes_count_for_companies_only():
    def key(other):
        return keys_of(EMAIL | {"name": {"type": other}}, x=["info@quillon.io"], name=["Quillon"])["x"]

    assert (key("company_name"), key("full_name")) == (["info@quillon.io"], [None])


def test_names_are_derived_only_where_missing():
    keys = keys_of(
        NAMES,
        [("last", "Walkin")],
        name=["Ivo Marsh", "Ivo Marsh", "N/A", "Mrs Marsh", "Test User", None, "Una Walkin"],
        first=[None, "Bob", "Una", None, None, "Una", None],
        last=[None, None, "Birch", None, None, None, None],
    )
    assert keys["name"] == ["ivo marsh", "ivo marsh", "una birch", "mrs marsh", None, None, "una walkin"]
    assert keys["first"] == ["ivo", "bob", "una", None, None, "una", "una"]
    assert keys["last"] == ["marsh", "marsh", "birch", "marsh", None, None, None]


def test_former_names_are_derived_too():
    fields = NAMES | {"name": {"type": "full_name", "history": True}, "last": {"type": "family_name", "history": True}}
    keys = keys_of(fields, name=["Una Marsh"], _former_name=[["Una Birch"]], first=[None], last=[None])
    assert (keys["first"], keys["last"]) == (["una"], [["birch", "marsh"]])


def test_supplied_fields_keep_two_people_apart():
    spouse = {"spouse_name": {"type": "full_name"}, "spouse_surname": {"type": "family_name"}}
    entity = entity_of(NAMES | spouse)
    assert supplied_fields(entity, {"name"}) == {"name", "first", "last"}
    assert supplied_fields(entity, {"first", "last"}) == {"name", "first", "last"}
    assert supplied_fields(entity, {"first", "spouse_name"}) == {"first", "spouse_name", "spouse_surname"}


def test_row_order_partitions_and_batches_change_nothing(monkeypatch):
    dice, count = random.Random(1), 700
    pools = {
        "name": ["Marsh, Ivo", "Петров Иван", "test", None, None],
        "first": ["Una", "Ivo", None],
        "last": ["Birch", "N/A", None],
        "x": ["07/03/1984", "25/11/1990", "31/02/1984", None],
        "n": ["1,234", "0,5", "-", None],
        "phone": ["020 7946 0018", "8 912 604 1827", "+1 212 604 1827", "0000000"],
        "land": ["GB", "RU", None],
    }
    others = {"n": {"type": "number"}, "phone": {"type": "phone", "region": {"field": "land"}}, "land": {}}
    entity = entity_of(NAMES | DATE | others)
    records = records_of(
        {name: dice.choices(pool, k=count) for name, pool in (pools | {"source_rank": [0, 2]}).items()}
    )
    order = dice.sample(range(count), count)
    expected = make_keys(records, entity).take(order)

    monkeypatch.setattr(value_steps, "BATCH_SIZE", 40)
    monkeypatch.setattr(value_steps, "_nearly_distinct", lambda _: True)
    partitions = [records.take(order[start : start + 100]) for start in range(0, count, 100)]
    conventions = decide(merge(survey(partition, entity) for partition in partitions), entity)
    assert pa.concat_tables(cleanse_partition(partition, entity, conventions) for partition in partitions) == expected


def test_a_date_that_cannot_be_read_is_not_loose_either():
    unread = ["1984-W10", "Q1 1984", "1984-400", "民國前3年3月7日", "7 Adar 5744", "1984-??-07", "1984 March 7-9"]
    keys = keys_of({"x": {"type": "date"}}, x=unread)
    assert keys["x"] == keys["_loose_x"] == [None] * len(unread)


def test_the_position_0_0_is_a_placeholder():
    fields = {"lat": {"type": "latitude"}, "lon": {"type": "longitude"}}
    keys = keys_of(fields, lat=[0.0, 0.0, 51.4779, 0.0, 1e-5], lon=["0.0", "32.5", "0", None, "0"])
    assert (keys["lat"], keys["lon"]) == ([None, "0", "51.4779", "0", "0.00001"], [None, "32.5", "0", None, "0"])
    assert [entry["reason"] for entry in keys["_ignored"][0]] == ["placeholder"] * 2
