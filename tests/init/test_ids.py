"""The next export keeps its ids."""

import duckdb
import pytest

from onefold.init.draft import make_draft
from onefold.init.files import File, read

EMAILS = [f"{name}@x.org" for name in ("ann", "bo", "cy", "di", "ed", "flo")]


@pytest.fixture
def export(tmp_path):
    def saved(header, rows):
        (tmp_path / "crm.csv").write_text("\n".join([header, *rows]), "utf-8")
        return File(tmp_path / "crm.csv")

    return saved


def record_ids(file):
    return make_draft("customer", [file]).record_ids["crm"]


def hashed(ids, file, column="email", zone="UTC"):
    connection = duckdb.connect()
    connection.execute(f"set timezone = '{zone}'")
    read(connection, file).rows.create("file")
    return dict(connection.sql(f"with {ids.hashing}").select(ids.id, column).fetchall())


ROW_NUMBERS = ["", '""', "Unnamed: 0", "Unnamed: 0.1", "index", "level_0", "__index_level_0__", "...1", "X", "_c0"]
ROW_NUMBERS += ["rownames", "row_number", "rowid", "#", "No.", "№ п/п", "連番", "position"]
STAMPS = ["exported_at", "Export Date", "extractedAt", "as_of", "batch_id", "Дата выгрузки", "出力日時", "whenever"]
CHANGING = [
    *((header, "{place}") for header in ROW_NUMBERS),
    *((header, "2024-01-0{day}") for header in STAMPS),
    ("whenever", "0{day}.01.2024 09:30"),
    ("whenever", "2024-01-0{day}T09:30:0{place}Z"),
    ("whenever", "170{day}00000{place}"),
    ("_airbyte_raw_id", "0000000{day}-0000-0000-0000-00000000000{place}"),
]
VOLATILE = [
    ("label", "weekly {day}"),
    ("whenever", "0{day}.01.2024 09:3{place}"),
    ("last_login", "202{place}-01-0{day}"),
    ("updated_at", "202{place}-01-0{day}"),
    ("points", "{day}{place}"),
    ("status", "stage {day}{place}"),
    ("owner email", "rep{day}@x.org"),
]


@pytest.mark.parametrize(("header", "cell"), CHANGING + VOLATILE)
def test_a_column_that_changes_with_the_export_changes_no_id(export, header, cell):
    def exported(day, emails):
        rows = [f"{cell.format(day=day, place=place)},{email}" for place, email in enumerate(emails)]
        return export(f"{header},email", rows)

    file = exported(1, EMAILS)
    draft = make_draft("customer", [file])
    ids = draft.record_ids["crm"]
    assert len(draft.fields) == (1 if (header, cell) in CHANGING else 2)
    before = hashed(ids, file)
    after = hashed(ids, exported(2, ["new@x.org", *EMAILS[:0:-1]]))
    assert {email for _, email in before.items() & after.items()} == set(EMAILS[1:])


@pytest.mark.parametrize("header", ["", "index"])
@pytest.mark.parametrize("numbers", [(17, 4, 90), (0, 1, 0)])
def test_an_index_that_was_filtered_or_stacked_is_left_out(export, header, numbers):
    ids = record_ids(export(f"{header},email", [f"{n},{email}" for n, email in zip(numbers, EMAILS, strict=False)]))
    assert (ids.id, len(ids.of_export)) == ("row_id", 1)


@pytest.mark.parametrize(
    ("header", "first"), [("id", 1), ("id", 0), ("customer_no", 1), ("顧客番号", 1), ("import_id", 1), ("No.", 1001)]
)
def test_a_real_id_may_count_up(export, header, first):
    rows = [f"{place},{first + place},{email}" for place, email in enumerate(EMAILS)]
    assert record_ids(export(f",{header},email", rows)).id == header


@pytest.mark.parametrize(
    ("header", "cells"),
    [("index", ("101000", "190000")), ("dob", ("1980-03-25",) * 2), ("exporter", ("Tarn", "Quill"))],
)
def test_a_lookalike_stays_a_field(export, header, cells):
    assert not record_ids(export(f"{header},email", [f"{cells[0]},a@x.org", f"{cells[1]},b@x.org"])).of_export


def test_rows_that_are_alike_are_all_kept_in_any_order(export):
    header, rows = "id,email,status", ["1,a@x.org,open", "1,a@x.org,closed", "1,a@x.org,open", "1,b@x.org,new"]
    ids = record_ids(export(header, rows[2:]))
    before = hashed(ids, export(header, rows), "status")
    assert sorted(before.values()) == ["closed", "new", "open", "open"]
    assert hashed(ids, export(header, rows[::-1]), "status") == before


@pytest.mark.parametrize(("header", "cells"), [("account_id", "7 8"), ("created_at", "2020-01-01 2021-01-01")])
def test_a_namesake_takes_no_id_from_a_row_that_goes(export, header, cells):
    first, second = cells.split()
    rows = [f"John Smith,{first}", f"John Smith,{second}", f"Ann Lee,{first}"]
    ids = record_ids(export(f"name,{header}", rows))
    before = hashed(ids, export(f"name,{header}", rows), header)
    assert hashed(ids, export(f"name,{header}", rows[1:]), header).items() < before.items()


def test_all_columns_count_if_the_lasting_ones_tell_few_rows_apart(export):
    rows = [f"Oslo,{amount}" for amount in (10, 20, 30)]
    ids = record_ids(export("city,amount", rows))
    before = hashed(ids, export("city,amount", rows), "amount")
    assert hashed(ids, export("city,amount", rows[1:]), "amount").items() < before.items()


def test_padding_and_a_float_column_change_no_id(export):
    ids = record_ids(file := export("email,zip", ["a@x.org,10001"]))
    assert hashed(ids, file).keys() == hashed(ids, export("email,zip", [" a@x.org ,10001.0"])).keys()


def test_the_time_zone_changes_no_id(tmp_path):
    file = File(tmp_path / "crm.parquet")
    duckdb.sql("select 'a@x.org' as email, timestamptz '2024-01-01 23:00:00Z' as created").to_parquet(str(file.path))
    assert hashed(record_ids(file), file) == hashed(record_ids(file), file, zone="Asia/Tokyo")
