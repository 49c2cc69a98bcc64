"""The Jinja that enables models must agree with the parser, and take anything that the parser would refuse."""

import pytest
import yaml
from case_files import CASES
from dbt_common.clients.jinja import get_environment

from onefold.declaration.entity import Entity
from onefold.declaration.lookup import Lookup
from onefold.declaration.project import parse_project
from onefold.scaffold.features import CONDITIONS, enabled_if
from onefold.scaffold.render import render

TABLE = {"ref": "t"}
PLAIN = {"fields": {"name": None}, "sources": {"a": TABLE | {"id": "id"}}}
RULE = {"name": "similar", "same": "name"}
SIDE_TABLES = ("blocklist", "overrides", "erasures", "labels")
TEMPLATES = {feature: get_environment().from_string(enabled_if("onefold", "items", feature)) for feature in CONDITIONS}


def features_in(declaration):
    return {name for name, template in TEMPLATES.items() if template.render({"var": lambda *_: declaration}) == "True"}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rules": [], "scoring": None, "labels": None},
        {"scoring": {}},
        {"scoring": False},
        {"rules": [RULE], "scoring": {"frozen": True}},
        {"fields": {"name": {}, "town": {}}, "rules": [RULE | {"similar": {"town": "soundex"}}], "scoring": False},
        {"passes": {"algorithm": "swoosh", "blocks": [["name"]], "compare": {"name": {"measure": "levenshtein"}}}},
        {"fields": {"name": None, "values": {"unique": True}, "tax": {"unique": False}}},
        {"sources": {"a": TABLE | {"id": "id", "duplicate_free": True}}},
        *({side: TABLE} for side in SIDE_TABLES),
    ],
)
def test_an_entity_has_the_features_that_the_parser_finds(changes):
    entity = Entity.model_validate(PLAIN | changes)
    used = {name: getattr(entity, name) for name in (*SIDE_TABLES, "rules", "scoring")} | {
        "similar": any(rule.similar for rule in entity.rules),
        "unique": any(field.unique for field in entity.fields.values()),
        "duplicate_free": any(source.duplicate_free for source in entity.sources.values()),
    }
    assert features_in({"items": PLAIN | changes}) == {name for name, is_used in used.items() if is_used}


def test_a_lookup_has_matches_unless_it_is_plain_sql():
    fuzzy = {"input": "a", "lookup": "a", "match": "soundex"}
    declared = [case["lookup"] for case in CASES.values() if "lookup" in case]
    for lookup in declared + [{"keys": keys, "returns": ["b"]} for keys in ("type", fuzzy, ["match", fuzzy])]:
        parsed = Lookup.model_validate(lookup | {"input": TABLE, "lookup": TABLE})
        assert ("inexact_keys" in features_in({"items": lookup})) != parsed.is_plain_sql, lookup


@pytest.mark.parametrize("junk", [None, 7, True, "text", [], [None, 7, "text", []], {"a": None, "b": 7, "c": "text"}])
def test_a_malformed_declaration_is_left_to_the_parser(junk):
    keys = ("fields", "sources", "rules", "scoring", "passes", "keys", *SIDE_TABLES)
    for declaration in (junk, {"items": junk}, {"items": dict.fromkeys(keys, junk)}):
        assert "inexact_keys" not in features_in(declaration)


def test_four_sources_without_rules_have_thirty_models():
    declared = PLAIN | {"sources": dict.fromkeys("abcd", TABLE | {"id": "id"})}
    files = render(parse_project({"onefold_entities": {"items": declared}}))
    models = [
        model for path, text in files.items() if path.endswith(".yml") for model in yaml.safe_load(text)["models"]
    ]
    switches = (get_environment().from_string(model["config"].get("enabled", "True")) for model in models)
    assert [switch.render({"var": lambda *_: {"items": declared}}) for switch in switches].count("True") == 30
