"""The JSON Schema agrees with the parser."""

import pytest
import yaml
from jsonschema import Draft202012Validator
from project import ROOT

from onefold.declaration.json_schema import project_schema
from onefold.declaration.project import parse_project
from onefold.errors import OnefoldError

SCHEMA = Draft202012Validator(project_schema())
ENTITY = "fields: {a: {type: email}, b: }\nsources: {s: {ref: t, id: k}}\n"


def test_the_demo_is_valid():
    Draft202012Validator.check_schema(SCHEMA.schema)
    SCHEMA.validate(yaml.safe_load((ROOT / "dbt_project.yml").read_bytes()))


@pytest.mark.parametrize(
    ("change", "is_valid"),
    [
        ("scoring: true", True),
        ("scoring: {frozen: true}", True),
        ("{scoring: false, rules: [{name: r, same: a, similar: {b: soundex}}]}", True),
        ("passes: {algorithm: vsr, blocks: [a, [a, b]], compare: {b: jaro}}", True),
        ("fields: {a: {keep: longest, placeholders: [0, none]}, b: {placeholders: tba}}", True),
        ("sources: {s: {source: [x, y], id: [k, l], columns: {a: [c, d], b: null}}}", True),
        ("fields: {a: {type: emial}}", False),
        ("fields: {a: {keep: newest}}", False),
        ("sources: {s: {ref: t}}", False),
        ("kind: site", True),
        ("kind: firm", False),
        ("scoring: maybe", False),
        ("blocklists: {ref: t}", False),
        ("passes: {algorithm: vsr, blocks: [a], compare: {b: sounds}}", False),
    ],
)
def test_it_judges_an_entity_as_the_parser_does(change, is_valid):
    variables = {"onefold_entities": {"e": yaml.safe_load(ENTITY) | yaml.safe_load(change)}}
    assert SCHEMA.is_valid({"vars": variables}) == SCHEMA.is_valid({"vars": {"mine": variables}}) == is_valid
    if is_valid:
        parse_project(variables)
    else:
        with pytest.raises(OnefoldError):
            parse_project(variables)


def test_it_knows_the_shorthands_of_lookups_and_leaves_other_vars_alone():
    lookup = {"input": {"ref": "a"}, "lookup": {"ref": "b"}, "keys": "country", "returns": ["name"]}
    variables = {"onefold_lookups": {"l": lookup}, "start_date": "2020-01-01", "other": {"x": 1}}
    parse_project(variables)
    SCHEMA.validate({"name": "host", "vars": variables})


def test_keys_are_described_also_when_inherited_or_renamed():
    blocks = SCHEMA.schema["$defs"]
    assert blocks["Source"]["properties"]["ref"]["description"].startswith("A model, seed or snapshot")
    assert blocks["Rule"]["properties"]["except"]["description"].startswith("Combinations of `any_of`")
