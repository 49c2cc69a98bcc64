"""FileQuery files as people save them."""

from pathlib import Path

import duckdb
import pytest

from onefold.errors import OnefoldError
from onefold.init.survey import survey_file

HEADER, ROWS = "id,name,zip", ["01,José,02134", '02,"Lee, Ann",10001', "#3,O'Brien,"]
TEXT = "\n".join([HEADER, *ROWS]) + "\n"
READ = [("01", "José", "02134"), ("02", "Lee, Ann", "10001"), ("#3", "O'Brien", None)]


def read(path, content, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    table = duckdb.sql(survey_file(path, "crm", encoding).query.select)
    return table.columns, table.fetchall()


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace(",", ";").replace("Lee;", "Lee,"),
        TEXT.replace(",", "\t").replace("Lee\t", "Lee,"),
        "sep=,\n" + TEXT,
        "Contacts\n\n" + TEXT,
        "Contacts,,\n,,\n" + TEXT,
        TEXT + ",,\n\n, ,\n",
    ],
)
def test_layouts_read_alike(tmp_path, content):
    assert read(tmp_path / "crm.csv", content) == (HEADER.split(","), READ)


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_another_encoding_is_refused_until_it_is_named(tmp_path, encoding):
    with pytest.raises(OnefoldError, match=r"not UTF-8.*--encoding"):
        read(tmp_path / "crm.csv", TEXT.encode(encoding))
    assert read(tmp_path / "crm.csv", TEXT.encode(encoding), encoding)[1] == READ


def test_a_path_is_not_a_pattern(tmp_path):
    (tmp_path / "it's 1.csv").write_text("id,name,zip\n9,Other,1\n")
    assert read(tmp_path / "it's [1].csv", TEXT)[1] == READ


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT + "04,Kim,1,extra\n", "line 5: the row has more cells"),
        (TEXT.replace("01,José,02134", "01,José"), "line 2: the row has fewer cells"),
        (TEXT.replace("José", '"José'), "line 2: a quoted value"),
        ("", "is empty"),
        (HEADER + "\n", "has no rows"),
        ("1,ann@example.org\n2,bo@example.org\n", "no column name"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, content, message):
    with pytest.raises(OnefoldError, match=message):
        read(tmp_path / "crm.csv", content)


def test_a_row_that_breaks_later_is_not_skipped(tmp_path):
    path = tmp_path / "crm.csv"
    path.write_text(TEXT, "utf-8")
    select = survey_file(path, "crm").query.select
    path.write_text(TEXT + "04,Kim,1,extra\n", "utf-8")
    with pytest.raises(duckdb.Error):
        duckdb.sql(select).fetchall()


def test_parquet_keeps_its_types_and_leaves_lists_out(tmp_path):
    path = tmp_path / "crm.parquet"
    duckdb.sql("select 7 as id, date '1980-03-25' as born, ['a'] as tags").to_parquet(str(path))
    survey = survey_file(path, "crm")
    assert [column.sample.to_pylist() for column in survey.columns] == [["7"], ["1980-03-25"]]
    assert survey.nested == ["tags"]


def test_a_missing_file_is_named():
    with pytest.raises(OnefoldError, match=r"no file nowhere\.csv"):
        survey_file(Path("nowhere.csv"), "crm")
