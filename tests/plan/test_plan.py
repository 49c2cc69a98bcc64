import duckdb
import pytest

from onefold.engines.connect import engine_for
from onefold.errors import OnefoldError
from onefold.plan.build import make_plan

TABLES = {
    "crm": """select 1 as "Contact ID", 'x' as "NAME", 'x' as zip, 1 as spend, 'x' as fax, date '2026-01-01' as day""",
    "erp": "select 1 as id, 'x' as name, 1 as zip, 1.5 as spend",
}


def plan(fields="name: {}, zip: {}, spend: {}, fax: {}", crm="", more="", side_tables=None):
    session = duckdb.connect()
    frames = {name: engine_for(session).frame(session.sql(sql)) for name, sql in (TABLES | (side_tables or {})).items()}
    sources = f"crm: {{ref: crm, id: contact id, {crm}}}, erp: {{ref: erp, id: id}}"
    declared = f"{{fields: {{{fields}}}, sources: {{{sources}}}, scoring: false, {more}}}"
    return make_plan("firm", declared, "", frames, {name: frames[name] for name in side_tables or {}})


def test_columns_are_found_in_any_case_or_read_as_sql():
    crm = plan(fields="name: {}, zip: {}, spend: {}", crm="columns: {zip: ['left(zip, 5)', fax], spend: null}").sources[
        "crm"
    ]
    assert [column.sql for column in crm.id] == ['"Contact ID"']
    found = {field: [expression.sql for expression in columns] for field, columns in crm.columns.items()}
    assert found == {"name": ['"NAME"'], "zip": ["(left(zip, 5))", '"fax"']}


def test_a_field_is_text_only_where_its_sources_disagree():
    fields = plan().fields
    assert (fields["zip"].kind, fields["spend"].kind) == ("text", "number")


def test_each_pair_runs_the_combinations_that_both_sources_have():
    rules = """rules: [
        {name: a, any_of: [zip, fax]},
        {name: b, same: name, one_to_one: true},
        {name: c, same: zip, within: erp}]"""
    pairs = {(pair.left, pair.right): pair for pair in plan(more=rules).pairs}
    assert {names: pair.runs for names, pair in pairs.items()} == {
        ("crm", "crm"): [1, 2],
        ("crm", "erp"): [1, 3],
        ("erp", "erp"): [1, 4],
    }
    assert pairs["crm", "erp"].skips[2] == "erp has no fax"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"crm": "columns: {zip: zpi}"}, "firm.sources.crm.columns.zip: 'zpi' is neither a column.*Did you mean 'zip'"),
        ({"crm": "where: not gone"}, "sources.crm.where: .*gone.*The table has: Contact ID, NAME"),
        ({"crm": "where: fax"}, "sources.crm.where: it is VARCHAR; write a condition"),
        ({"crm": "updated_at: changed"}, "sources.crm.updated_at: 'changed' is neither"),
        ({"fields": "spent: {}"}, "fields.spent: no source has a column.*spent: spend"),
        ({"side_tables": {"blocklist": "select 1 as field"}}, "blocklist: the table has no column 'value'"),
    ],
)
def test_a_missing_column_stops_with_its_cure(changes, message):
    with pytest.raises(OnefoldError, match=message):
        plan(**changes)
