"""CSV and Parquet files as people save them."""

import gzip
from pathlib import Path

import duckdb
import pytest

from onefold.errors import OnefoldError
from onefold.init.files import File
from onefold.init.survey import survey_file

HEADER, ROWS = "id,name,zip", ["01,José,02134", '02,"Lee, Ann",10001', "#3,O'Brien,"]
TEXT = "\n".join([HEADER, *ROWS]) + "\n"
READ = [("01", "José", "02134"), ("02", "Lee, Ann", "10001"), ("#3", "O'Brien", None)]


def read(path, content, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    table = survey_file(File(path, encoding), "crm").connection.table("file")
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
        TEXT.replace("\n", "\n   \n") + " \t\u3000",
        TEXT.replace("\n", "\r\n \r\n"),
        "  \n" + TEXT,
    ],
)
def test_layouts_read_alike(tmp_path, content):
    assert read(tmp_path / "crm.csv", content) == (HEADER.split(","), READ)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-16", "José"),
        ("latin-1", "José"),
        ("windows-1251", "Петров"),
        ("cp1252", "Šárka O’Neil"),
        ("shift_jis", "表 ソノ"),
        ("cp932", "髙橋"),
        ("gb18030", "王芳"),
    ],
)
def test_another_encoding_is_refused_until_it_is_named(tmp_path, encoding, name):
    content = TEXT.replace("José", name).encode(encoding)
    with pytest.raises(OnefoldError, match=r"not UTF-8.*cp1252.*cp1251.*cp932.*--encoding"):
        read(tmp_path / "crm.csv", content)
    assert read(tmp_path / "crm.csv", content, encoding)[1] == [("01", name, "02134"), *READ[1:]]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("klingon", "not a text encoding"), ("base64", "not a text encoding"), ("ascii", "not ASCII text near .*Jos")],
)
def test_a_wrong_encoding_is_refused(tmp_path, encoding, message):
    with pytest.raises(OnefoldError, match=message):
        read(tmp_path / "crm.csv", TEXT, encoding)


def test_a_packed_file_is_decoded_too(tmp_path):
    packed = gzip.compress(TEXT.encode("cp1252"))
    assert read(tmp_path / "crm.csv.gz", packed, "cp1252")[1] == READ
    with pytest.raises(OnefoldError, match="cannot be read"):
        read(tmp_path / "crm.csv.gz", packed[:-12], "cp1252")


def test_a_line_of_spaces_inside_a_value_stays(tmp_path):
    assert read(tmp_path / "crm.csv", 'id,note\n1,"a\n  \nb"\n')[1] == [("1", "a\n  \nb")]


def test_a_header_may_lack_its_first_name(tmp_path):
    assert read(tmp_path / "crm.csv", ",name\n0,Ann\n") == (["column0", "name"], [("0", "Ann")])


def test_a_path_is_not_a_pattern(tmp_path):
    (tmp_path / "it's 1.csv").write_text("id,name,zip\n9,Other,1\n")
    assert read(tmp_path / "it's [1].csv", TEXT)[1] == READ


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT + "04,Kim,1,extra\n", "line 5: the row has more cells"),
        (TEXT.replace("01,José,02134", "01,José"), "line 2: the row has fewer cells"),
        (TEXT.replace("José", '"José'), "line 2: a quoted value"),
        (TEXT.replace("\n", "\r\n", 1), "more than one way"),
        ("id,name\n1,Ann".encode("utf-16-le"), "likely utf-16-le"),
        ("", "is empty"),
        (HEADER + "\n", "has no rows"),
        ("1,ann@example.org\n2,bo@example.org\n", "no column name"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, content, message):
    with pytest.raises(OnefoldError, match=message):
        read(tmp_path / "crm.csv", content)


def test_parquet_keeps_its_types_and_leaves_lists_out(tmp_path):
    path = tmp_path / "crm.parquet"
    duckdb.sql("select 7 as id, date '1980-03-25' as born, ['a'] as tags").to_parquet(str(path))
    survey = survey_file(File(path), "crm")
    assert [column.sample.to_pylist() for column in survey.columns] == [["7"], ["1980-03-25"]]
    assert survey.nested == ["tags"]


def test_a_missing_file_is_named():
    with pytest.raises(OnefoldError, match=r"no file nowhere\.csv"):
        survey_file(File(Path("nowhere.csv")), "crm")
