"""The view of an entity, its wording, and the private copy that the app reads it from."""

import re

import duckdb
import pytest
from project import ROOT

from onefold.cli.private_copy import tables_of
from onefold.engines.duckdb import DuckDB
from onefold.engines.private import PrivateDatabase, store
from onefold.errors import OnefoldError
from onefold.results.entity import find_entity, view_entity
from onefold.results.glossary import IGNORED, LEVELS, level_in_words
from onefold.results.reader import Results
from onefold.results.show import as_json, as_lines
from onefold.scoring.compare import level_names
from onefold.scoring.levels import SCALES


@pytest.fixture
def connection(first_build, tmp_path):
    (tmp_path / "warehouse.duckdb").write_bytes((first_build / "warehouse.duckdb").read_bytes())
    with duckdb.connect(tmp_path / "warehouse.duckdb") as connection:
        yield connection


def view_of(engine, wanted, page=slice(None)):
    results = Results(engine, "person")
    return view_entity(results, find_entity(results, wanted), page)


def test_show_gives_values_origins_links_and_history(connection):
    connection.execute("update person_golden set street = street || chr(27) || '[2J'")
    text = "\n".join(as_lines(view_of(DuckDB(connection), "shop:faulty2", slice(1))))
    for expected in (
        r"^Zebedee Quillfeather: entity \S+, 2 records",
        r"street +9 Elm Ct\\x1b\[2J +from shop:faulty1",
        r"Its phone lost digits in a spreadsheet",
        r"and 1 more, which --json lists",
        r"shop:faulty1 and shop:faulty2\. Scored > 0\.99, mostly for ",
        r"born_on: the same \(\+\S+ bits\), '1984-02-30'",
        r"run 1, \S+ shop:faulty1, shop:faulty2 arrived",
    ):
        assert re.search(expected, text), text
    words = {link.words for link in view_of(DuckDB(connection), "shop:c0").links}
    assert "Rule desk found same desk. Refused, since an override says that the two sides are different." in words


def test_a_record_that_has_gone_leads_to_its_entity(connection):
    connection.execute("delete from person_crosswalk where record_id = 'faulty1'")
    view = view_of(DuckDB(connection), "shop:faulty1")
    assert (view.note, view.record_count) == ("shop:faulty1 is no longer in its source.", 1)
    with pytest.raises(OnefoldError, match="write source:id, as crm:a0"):
        view_of(DuckDB(connection), "a0")


def test_a_copy_through_arrow_as_from_spark_gives_the_same_view(connection, tmp_path):
    class OtherFrame:
        def __init__(self, frame):
            self.read = frame.read

    tables = tables_of(Results(DuckDB(connection), "person"))
    store(tmp_path / "copy.duckdb", None, {name: OtherFrame(frame) for name, frame in tables.items()}, {})
    with PrivateDatabase(tmp_path / "copy.duckdb").engine() as engine:
        assert as_json(view_of(engine, "shop:a0")) == as_json(view_of(DuckDB(connection), "shop:a0"))


def test_marts_of_the_build_before_are_not_copied(connection):
    connection.execute("update person_crosswalk set record_key = record_key + 1")
    with pytest.raises(OnefoldError, match="did not finish"):
        tables_of(Results(DuckDB(connection), "person"))


def test_every_level_and_reason_has_words():
    levels = {level for scale in SCALES.values() for level in level_names(scale)[1:]}
    assert [level for level in levels if level not in LEVELS and level_in_words(level) == level] == []
    assert level_in_words("given name nickname, words added").startswith("given name: a name and its nickname; words: ")
    table = (ROOT / "docs/field-types.md").read_text("utf-8").split("## Ignored values")[1].split("##")[0]
    assert {reason for row in re.findall(r"^\| (`.*?) \|", table, re.M) for reason in re.findall(r"\w+", row)} <= set(
        IGNORED
    )
