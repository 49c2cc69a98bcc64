"""Builds docs/guides/accounts-and-contacts.md on generated companies and people."""

import re
from collections import Counter

import pytest
from guides.guide import Guide
from project import Project
from scoring.company_accuracy import pairwise_f1, share_merged_into_parent

from benchmarks.generators.accounts import accounts

GUIDE = Guide("accounts-and-contacts")
WORLD = accounts(600, seed=16)
LABELS = {"entity", "employer", "person"}
COMPANY_TABLES = {"crm": "crm_accounts", "marketing": "marketing_companies", "billing": "billing_customers"}


def rows_of(tables):
    return {(source, str(row["id"])): row for source, name in tables.items() for row in WORLD.tables[name].to_pylist()}


COMPANY_ROWS = rows_of(COMPANY_TABLES)
CONTACT_ROWS = rows_of({"crm": "crm_contacts", "marketing": "marketing_contacts"}) | {
    name: row | {"entity": row["person"], "employer": row["entity"]}
    for name, row in rows_of({"billing": "billing_customers"}).items()
    if row["contact_name"]
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("accounts"))
    for name, table in WORLD.tables.items():
        project.load_arrow(name, table.drop_columns(list(LABELS.intersection(table.column_names))))
    GUIDE.install(project)
    GUIDE.run(project, "Build")
    return project


def crosswalk(project, entity):
    rows = project.query(f"select source_name, record_id, entity_id from {entity}_crosswalk")
    return {(source, record_id): entity_id for source, record_id, entity_id in rows}


def golden(project, entity, column):
    return dict(project.query(f"select entity_id, {column} from {entity}_golden"))


def labels(rows):
    return {name: row["entity"] for name, row in rows.items()}


def test_companies_are_found_and_subsidiaries_stay_apart(project):
    truth, found = labels(COMPANY_ROWS), crosswalk(project, "account")
    assert pairwise_f1(truth, found) >= 0.93
    assert share_merged_into_parent(truth, found, WORLD.parents) <= 0.05


def test_people_are_found(project):
    assert pairwise_f1(labels(CONTACT_ROWS), crosswalk(project, "contact")) >= 0.93


def test_golden_values_are_standard(project):
    for entity, column, pattern in [
        ("account", "domain", r"(?!www\.|gmail\.)[a-z]+(\.[a-z]+)+"),
        ("account", "phone", r"\+1\d{10}"),
        ("contact", "email", r"[^A-Z@]+@[a-z.]+"),
    ]:
        values = list(filter(None, golden(project, entity, column).values()))
        assert len(values) > 300
        assert [value for value in values if not re.fullmatch(pattern, value)] == []


def test_whole_names_and_their_parts_fill_each_other(project):
    assert (
        project.query("""
        select * from contact_golden
        where (full_name is null and first_name is not null and last_name is not null)
            or (full_name like '% %' and (first_name is null or last_name is null))""")
        == []
    )


def test_the_tier_comes_from_billing(project):
    found, tiers = crosswalk(project, "account"), golden(project, "account", "tier")
    billed = {(found[name], row["tier"]) for name, row in COMPANY_ROWS.items() if name[0] == "billing"}
    assert all((entity_id, tiers[entity_id]) in billed for entity_id, _ in billed)


def test_the_correction_shows(project):
    assert golden(project, "account", "name")[crosswalk(project, "account")["crm", "1"]] == "Harbor Light Foods"


def test_contacts_of_every_source_have_their_latest_employer(project):
    companies, people = crosswalk(project, "account"), crosswalk(project, "contact")
    held = {(row["entity"], companies[name]) for name, row in COMPANY_ROWS.items()}
    employers, latest = golden(project, "contact", "account_id"), {}
    for name, row in sorted(CONTACT_ROWS.items(), key=lambda item: changed_at(item[1])):
        if name[0] == "billing" or row.get("account_id") or row.get("associatedcompanyid"):
            latest[people[name]] = name[0], row["employer"]
    right = Counter((source, (company, employers[person]) in held) for person, (source, company) in latest.items())
    assert right.keys() == {(source, True) for source in COMPANY_TABLES}


def changed_at(row):
    return row.get("last_modified_date") or row.get("updated_at") or row["created"]


def test_subsidiaries_count_towards_their_group(project):
    found, parents = crosswalk(project, "account"), golden(project, "account", "parent_entity_id")
    stated = {
        (found[name], found["crm", str(row["parent_id"])]) for name, row in COMPANY_ROWS.items() if row.get("parent_id")
    }
    assert {child for child, _ in stated} == {child for child, parent in parents.items() if parent}
    assert all((child, parent) in stated for child, parent in parents.items() if parent)

    groups = project.query(GUIDE.block("Count people by group of companies", "sql"))
    assert len(groups) == sum(parent is None for parent in parents.values())
    assert sum(companies for _, _, companies, _ in groups) == len(parents)
    assert sum(people for *_, people in groups) == sum(map(bool, golden(project, "contact", "account_id").values()))


def test_the_changes_give_each_crm_record_its_id(project):
    sent = {("crm", record_id): new for _, record_id, new in project.query(GUIDE.block("Write the ids back", "sql"))}
    assert sent == {name: entity_id for name, entity_id in crosswalk(project, "account").items() if name[0] == "crm"}
