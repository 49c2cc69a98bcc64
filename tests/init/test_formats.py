"""Workbooks and JSON Lines."""

import zipfile
from datetime import date, datetime, time

import duckdb
import openpyxl
import pytest

from onefold.errors import OnefoldError
from onefold.init.draft import make_draft
from onefold.init.files import File, read


def contents(file):
    rows = read(duckdb.connect(), file).rows
    return [tuple(rows.columns), *rows.fetchall()]


@pytest.fixture
def workbook(tmp_path):
    def saved(number_format=None, **sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
            if number_format:
                sheet["B2"].number_format = number_format
        book.save(tmp_path / "crm.xlsx")
        return tmp_path / "crm.xlsx"

    return saved


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        ("007", None, "007"),
        ("12345678901234567890", None, "12345678901234567890"),
        (123456789012345, None, "123456789012345"),
        (12.0, "0.00", "12"),
        (0.1 + 0.2, None, "0.3"),
        (0.00001, None, "0.00001"),
        (-5, "00000", "-5"),
        (1234567, "#,##0", "1234567"),
        (2134, "00000", "02134"),
        (1234567, "00000", "1234567"),
        (600001, r"[<=999]000;[<=9999]000\-00;000\-0000", "060-0001"),
        (2025550143, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(202) 555-0143"),
        (2079460018, '"0"##########', "02079460018"),
        (date(1980, 3, 4), "dd/mm/yy", "1980-03-04"),
        (datetime(2024, 1, 5, 9, 30), None, "2024-01-05 09:30:00"),
        (time(9, 30), None, "09:30:00"),
        (True, None, "true"),
        ("a_x000D_b", None, "a\rb"),
        ("#N/A", None, None),
        (None, "00000", None),
    ],
)
def test_a_cell_becomes_text(workbook, value, number_format, text):
    path = workbook(number_format, people=[["id", "value"], [1, value]])
    assert contents(File(path)) == [("id", "value"), ("1", text)]


@pytest.mark.parametrize(("value", "message"), [(4111111111111111111, "only 15 digits"), ("=A2", "no stored result")])
def test_a_cell_whose_value_is_lost_is_refused(workbook, value, message):
    with pytest.raises(OnefoldError, match=f"cell B2: .*{message}"):
        contents(File(workbook(people=[["id", "value"], [1, value]])))


def test_a_title_margins_and_empty_rows_are_skipped(workbook):
    rows = [["Contacts"], [], [None, "id", "email", "Email"], [None, 1, "a@x.org"], [], [" "], [None, 2, None, "b"]]
    path = workbook(people=[row if row != [" "] else [None, " "] for row in rows])
    assert contents(File(path)) == [("id", "email", "Email_1"), ("1", "a@x.org", None), ("2", None, "b")]


def test_a_sheet_that_understates_its_size_is_read_whole(workbook):
    path = workbook(people=[["id", "name"], [1, "Ann"]])
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(b'ref="A1:B2"', b'ref="A1:A1"'))
    assert contents(File(path)) == [("id", "name"), ("1", "Ann")]


def test_one_of_several_sheets_must_be_named(workbook):
    path = workbook(east=[["id", "email"], [1, "a@x.org"]], west=[["id", "email"], [2, "b@x.org"]])
    with pytest.raises(OnefoldError, match=r"several sheets. Name one of 'east', 'west': `--sheet"):
        contents(File(path))
    with pytest.raises(OnefoldError, match="no sheet 'north'"):
        contents(File(path, sheet="north"))
    assert contents(File(path, sheet="west"))[1:] == [("2", "b@x.org")]
    both = make_draft("person", [File(path, sheet="east"), File(path, sheet="west")])
    assert list(both.record_ids) == ["crm_east", "crm_west"]


def test_json_values_stay_as_written(tmp_path):
    path = tmp_path / "crm.ndjson"
    path.write_text(
        '\ufeff{"id": 12345678901234567890123, "address": {"zip": "02134", "geo": {"lat": 1.50}}, "tags": ["a"]}\n  \n'
        '{"vip": true, "id": "007", "address": {"zip": "", "geo": {"lat": NaN}}, "tags": null}\r\n{}\n',
        "utf-8",
    )
    assert contents(File(path)) == [
        ("id", "address.zip", "address.geo.lat", "tags", "vip"),
        ("12345678901234567890123", "02134", "1.50", '["a"]', None),
        ("007", None, None, None, "true"),
    ]
    assert make_draft("person", [File(path)]).surveys[0].nested == ["tags"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"id": 1}\n{"id": 2},\n', "line 2: this is not JSON"),
        (b'[{"id": 1}]', "line 1: this is not a JSON object"),
        (b'{"a.b": 1, "a": {"b": 2}}', "both a key and a nested key"),
        (b'{"name": "\\ud83d"}', "half of a character"),
        (b'{"name": "Jos\xe9"}', "not UTF-8"),
        (b"\n", "has no rows"),
    ],
)
def test_broken_json_lines_are_refused(tmp_path, content, message):
    (tmp_path / "crm.jsonl").write_bytes(content)
    with pytest.raises(OnefoldError, match=message):
        contents(File(tmp_path / "crm.jsonl"))
