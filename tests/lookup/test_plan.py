import duckdb
import pytest
import yaml

from onefold.declaration.project import parse_project
from onefold.engines.duckdb import DuckDB
from onefold.errors import OnefoldError
from onefold.lookup.plan import make_plan

DECLARED = {"input": {"ref": "leads"}, "lookup": {"ref": "firms"}, "keys": ["name"], "returns": {"firm_id": "id"}}


def planned(**changes):
    declared = DECLARED | changes
    parse_project({"onefold_lookups": {"enriched": declared}})
    connection = duckdb.connect()
    tables = {
        "input": "select 1 as id, 'a' as name, '7' as code, 'a'::enum('a') as kind, 1 as old_match_count",
        "lookup": "select 1 as id, 'a' as name, 7 as code, 'a' as kind",
    }
    frames = {side: DuckDB(connection).frame(connection.sql(sql)) for side, sql in tables.items()}
    return make_plan("enriched", yaml.safe_dump(declared), "", frames)


def key(**options):
    return {"keys": [{"input": "name", "lookup": "name"} | options]}


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"keys": ["code"]}, r"keys\[0\]: 'code' is VARCHAR in the input and 'code' is INTEGER in the lookup"),
        (key(input="id", lookup="id", match="levenshtein"), "levenshtein compares text"),
        (key(lookup="nmae"), r"(?s)keys\[0\].lookup: .*Did you mean 'name'"),
        (key(match="jaro"), "jaro_winkler"),
        (key(threshold=90), "no effect on an exact key"),
        (key(match="levenshtein", threshold=0.85), "out of 100; write 85"),
        (key(region="US"), "add a `type`"),
        (key(type="phone", region="UK"), "Did you mean 'GB'"),
        (key(type="email", region="US"), "applies to type phone"),
        (key(type="date", format={"inptu": "DD/MM/YYYY"}), "Did you mean 'input'"),
        ({"returns": {"NAME": "name"}}, "returns.NAME: the input has a column of this name"),
        ({"returns": {"x": "id", "X": "name"}}, "two output columns would be named 'X'"),
        ({"returns": {"match_score": "id"}}, "two output columns would be named 'match_score'"),
        ({"prefix": "old_"}, "the input has a column 'old_match_count'"),
        ({"defaults": {"firm_id": -1}}, "only with `when_none: defaults`"),
        ({"when_none": "defaults"}, "give the values too"),
        ({"when_none": "defaults", "defaults": {"firm": -1}}, "Did you mean 'firm_id'"),
        ({"when_none": "defaults", "defaults": {"firm_id": "none"}}, "'none' is not a valid INTEGER"),
        ({"order_by": "seen desc"}, "order_by: 'seen' is neither a column"),
    ],
)
def test_faults_name_their_cause(changes, fault):
    with pytest.raises(OnefoldError, match=fault):
        planned(**changes)


@pytest.mark.parametrize(
    ("changes", "is_plain_sql"),
    [
        ({"keys": ["kind"]}, True),
        (key(match="ignore_case"), True),
        (key(input="code", lookup="cast(code as varchar)"), True),
        (key(input="code", lookup="code", type="identifier"), False),
        (key(match="soundex"), False),
    ],
)
def test_only_fuzzy_and_cleansed_keys_need_python(changes, is_plain_sql):
    assert planned(**changes).is_plain_sql == is_plain_sql
