"""What an entity is, and which field names it."""

import re

import pytest
import yaml

from onefold.declaration.project import parse_project
from onefold.errors import OnefoldError


def parse(types, **more):
    """`types` is YAML that gives each field its type, or all its options."""
    fields = {name: {"type": t} if isinstance(t, str) else t for name, t in yaml.safe_load(f"{{{types}}}").items()}
    sources = {"crm": {"ref": "t", "id": "id"}}
    entities = {"e": {"fields": fields, "sources": sources} | more, "other": {"fields": {"a": {}}, "sources": sources}}
    return parse_project({"onefold_entities": entities}).onefold_entities["e"]


@pytest.mark.parametrize(
    ("types", "kind", "naming_field"),
    [
        ("name: company_name, last: family_name", "person", None),
        ("who: full_name, employer: company_name", "person", None),
        ("firm: company_name, contact: full_name", "site", "firm"),
        ("label: text, brand: company_name", "thing", "label"),
        ("street: address, town: locality, zip: postcode", "address", None),
        ("street: address, email: email", "person", None),
        ("note: {match: false}, firm: company_name", "site", "firm"),
        ("owner: {references: {entity: other, source: crm}}, street: address", "address", None),
    ],
)
def test_the_types_and_their_order_decide(types, kind, naming_field):
    entity = parse(types)
    assert (entity.resolved_kind, entity.naming_field) == (kind, naming_field)


@pytest.mark.parametrize(
    ("kind", "types", "naming_field"),
    [
        ("company", "contact_name: full_name, note: text, firm: company_name", "firm"),
        ("site", "first: given_name, label: text", "label"),
        ("thing", "brand: company_name, label: text, title: text", "label"),
        ("thing", "brand: company_name", "brand"),
        ("company", "site: domain", None),
        ("address", "name: company_name, street: address", None),
    ],
)
def test_a_declared_kind_chooses_its_naming_field(kind, types, naming_field):
    entity = parse(types, kind=kind)
    assert (entity.resolved_kind, entity.naming_field) == (kind, naming_field)


@pytest.mark.parametrize(
    ("types", "cure"),
    [
        ("brand: company_name, title: text", "add `kind: thing`; to go by 'brand', add `kind: site`"),
        ("firm: company_name, contact_name: full_name", "add `kind: person`; to go by 'firm'"),
        ("note: text, Name: company_name", "add `kind: site`; to go by 'note', add `kind: thing`"),
        ("authors: text, title: text", "add `kind: thing` and put 'title' first under `fields`;"),
        ("parent: company_name, legal_name: company_name", "add `kind: site` and put 'legal_name' first"),
    ],
)
def test_it_is_asked_for_where_a_fields_name_once_decided(types, cure):
    with pytest.raises(OnefoldError, match=r"onefold_entities\.e\.kind: missing.*" + re.escape(cure)):
        parse(types)
    assert parse(types, scoring=False).kind is None


@pytest.mark.parametrize(
    "types", ["title: text, name: text", "who: full_name, name: full_name", "note: text, file_name: text"]
)
def test_it_is_not_asked_for_where_the_answer_is_the_same(types):
    assert parse(types).kind is None
