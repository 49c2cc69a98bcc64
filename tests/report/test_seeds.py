"""Saving decisions to files that people edit too."""

import multiprocessing
from dataclasses import replace

import duckdb
import pytest
import yaml
from report.built_project import CORRECTIONS, OVERRIDES, SITES

from onefold.engines.duckdb import DuckDB
from onefold.errors import OnefoldError
from onefold.results.reader import Results
from onefold.stewardship import files
from onefold.stewardship.corrections import Corrections, version
from onefold.stewardship.overrides import Overrides
from onefold.stewardship.seed import Seed, missing_seed

COLUMNS = OVERRIDES[0][:5]
HEADING = ",".join(COLUMNS).encode() + b"\n"
PAIR, MEMBERS = ("shop:00007", "shop:00008"), SITES["a"] + SITES["c"]


@pytest.fixture(scope="module")
def results(first_build):
    with duckdb.connect(first_build / "warehouse.duckdb", read_only=True) as connection:
        yield Results(DuckDB(connection), "person")


@pytest.fixture
def overrides(results, tmp_path):
    seed = Seed("decided", tmp_path / "decided.csv", column_types=dict.fromkeys(COLUMNS, "varchar"))
    seed.path.write_bytes(HEADING)
    return Overrides(results, seed, tmp_path)


@pytest.fixture
def corrections(results, tmp_path):
    seed = Seed("corrected", tmp_path / "corrected.csv", column_types=dict.fromkeys(CORRECTIONS, "varchar"))
    seed.path.write_text("source_name,record_id,field,value,why\nshop,a3,STREET,Old Road,by post\n")
    return Corrections(results, seed, tmp_path)


def reread(book, **changes):
    return type(book)(book.results, replace(book.seed, **changes), book.seed.path.parent)


def test_the_file_keeps_its_columns_rows_and_bytes(overrides):
    own = "\ufeffnote;Decision;left_source;left_record_id;right_source;right_record_id\r\n"
    own += '"é\n;";;shop;1;"shop";2\r\n\r\nx'
    overrides.seed.path.write_bytes(own.encode())
    overrides.seed.path.chmod(0o640)
    book = reread(overrides, delimiter=";")
    saved = book.decide(('crm:=cmd("7",</script>)', "shop:00007"), "same")
    row = '\r\n;same;crm;" =cmd(""7"",</script>)";shop;00007\r\n'
    assert book.seed.path.read_bytes() == (own + row).encode()
    assert book.seed.path.stat().st_mode & 0o777 == 0o640
    assert book.decide(("shop:00007", 'crm:=cmd("7",</script>)'), "same") is None
    book.undo(saved)
    assert book.seed.path.read_bytes() == (own + "\r\n").encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADING + "shop,é,shop,2,same\n".encode("cp1252"), "is not UTF-8"),
        (HEADING + b'shop,"1,shop,2,same\n', "not valid CSV from line 2"),
        (b"left_source,decision\n", "has no column 'left_record_id'"),
        (HEADING + b"shop,1,shop,2,sane\n", "'sane' is not a decision"),
    ],
)
def test_a_file_that_the_build_would_refuse_is_left_alone(overrides, content, message):
    overrides.seed.path.write_bytes(content)
    with pytest.raises(OnefoldError, match=message):
        overrides.decide(PAIR, "same")
    assert overrides.seed.path.read_bytes() == content


def test_a_seed_that_is_missing_or_would_lose_zeros_gets_its_yaml(overrides, results):
    with pytest.raises(OnefoldError, match="007 could become 7") as refused:
        reread(overrides, column_types={}).decide(PAIR, "same")
    (seed,) = yaml.safe_load(str(refused.value).partition("\n\n")[2])["seeds"]
    assert reread(overrides, **seed["config"]).decide(PAIR, "same")
    message = str(missing_seed(results, "corrections", "seeds", "varchar"))
    assert "person_corrections, which is not a seed" in message
    assert "corrections: {ref: person_corrections_seed}" in message


def test_an_edit_during_a_save_is_kept(tmp_path):
    path, edits = tmp_path / "seed.csv", [b"by hand\n"]

    def change(content):
        if edits:
            path.write_bytes(edits.pop())
        return [content + b"by the app\n"]

    files.rewrite(tmp_path, [path], change)
    assert path.read_bytes() == b"by hand\nby the app\n"
    assert {each.name for each in tmp_path.iterdir()} == {"seed.csv", "target"}


@pytest.mark.filterwarnings("ignore:.*fork")
def test_several_servers_take_turns(tmp_path):
    def save(letter):
        for _ in range(25):
            files.rewrite(tmp_path, [tmp_path / "seed.csv"], lambda content: [content + letter])

    servers = [multiprocessing.get_context("fork").Process(target=save, args=[letter]) for letter in (b"a", b"b", b"c")]
    for action in ("start", "join"):
        for server in servers:
            getattr(server, action)()
    assert sorted((tmp_path / "seed.csv").read_bytes()) == sorted(b"abc" * 25)


def test_a_decision_that_an_editor_saved_over_can_be_restored(overrides):
    saved = overrides.decide(PAIR, "same")
    overrides.seed.path.write_bytes(HEADING + b"shop,00011,shop,00012,different\n")
    assert [(len(each.rows), len(each.lost)) for each in reread(overrides).contents.decisions] == [(0, 1), (1, 0)]
    overrides.restore(saved)
    assert [(len(each.rows), len(each.lost)) for each in overrides.contents.decisions] == [(1, 0), (1, 0)]


def test_splits_are_undone_whole_and_the_last_first(overrides):
    first = overrides.split(SITES["a"], MEMBERS)
    after_first = set(overrides.contents.rows)
    with pytest.raises(OnefoldError, match="Split the entity again"):
        overrides.decide(("shop:c0", "shop:c1"), "different")
    second = overrides.split(["shop:a1"], MEMBERS)
    with pytest.raises(OnefoldError, match="later split of shop:a1"):
        overrides.undo(first)
    overrides.undo(second)
    assert set(overrides.contents.rows) == after_first
    overrides.undo(first)
    assert overrides.seed.path.read_bytes() == HEADING
    with pytest.raises(OnefoldError, match="undone or replaced already"):
        overrides.undo(first)


def test_a_split_does_not_overrule_a_pair_that_someone_decided(overrides):
    overrides.decide(("shop:a0", "shop:c0"), "same")
    with pytest.raises(OnefoldError, match="shop:a0 = shop:c0"):
        overrides.split(SITES["a"], MEMBERS)
    for picked in ([], MEMBERS, ["shop:a0", "shop:b0"]):
        with pytest.raises(OnefoldError, match="Pick some"):
            overrides.split(picked, MEMBERS)


def test_a_second_split_keeps_both_parts_from_what_the_first_split_off(overrides):
    overrides.seed.path.write_bytes(HEADING + b"shop,a0,shop,b0,different\n")
    overrides.decide(("shop:a0", "shop:c0"), "different")
    assert {(row[1][0], row[3][0]) for row in overrides.contents.rows} == {("a", "b"), ("a", "c"), ("b", "c")}


def test_a_correction_replaces_the_one_that_was_seen(corrections, results):
    before = corrections.seed.path.read_bytes()
    seen = version(corrections.of_entity(results.record("shop:a0").entity_id)["street"])
    saved = corrections.correct("shop:a0", "street", " -New Road ", seen)
    assert corrections.seed.path.read_text().splitlines()[1:] == ["shop,a0,street, -New Road,"]
    with pytest.raises(OnefoldError, match="has changed since you opened"):
        corrections.correct("shop:a0", "street", "Another tab's", seen)
    corrections.undo(saved)
    assert corrections.seed.path.read_bytes() == before.replace(b"STREET", b"street")


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("born_on", "soon", "cannot be read as a value of type date"),
        ("stret", "", "'street'"),
        ("card", "Null", "null"),
    ],
)
def test_a_correction_that_would_not_hold_is_refused(corrections, field, value, message):
    with pytest.raises(OnefoldError, match=message):
        corrections.correct("shop:a0", field, value, "")
