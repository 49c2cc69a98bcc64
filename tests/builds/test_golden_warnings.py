"""What the build reports about references, corrections and parents."""

import pytest
from case_files import add_case
from project import Project

BY_NAME = {"rules": [{"name": "name", "same": ["name"]}]}
FIRM = {
    "entity": {"fields": {"name": {}, "up": {"match": False}}, "parent": "up"} | BY_NAME,
    "tables": {
        "crm": [["id", "name", "up"], [1, "Alder", 2], [2, "Birch", 1], [3, "Cedar", None]],
        "app": [["id", "name"], [3, "Alder"]],
        "corrections": [
            ["source_name", "record_id", "field", "value"],
            *[["app", 3, "name", "Alder Inc"], ["crm", 1, "name", "Alder Ltd"], ["crm", 404, "name", "Nobody"]],
        ],
    },
}
HEADER = ["id", "name", "firm"]
CONTACT = {
    "entity": {"fields": {"name": {}, "firm": {"references": {"entity": "firm", "source": "crm"}}}} | BY_NAME,
    "tables": {
        "crm": [HEADER, [1, "Ivo", 1], [2, "Una", 99], [3, "Zoe", None]],
        "app": [HEADER, [1, "Ann", 3]],
        "billing": [HEADER, [1, "Bea", "cus_1"], [2, "Cy", "cus_2"], [3, "Dee", 2]],
    },
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("warnings"))
    add_case(project, "firm", FIRM)
    add_case(project, "contact", CONTACT)
    project.install()
    return project, project.must("dbt", "build")


@pytest.mark.parametrize(
    ("test", "count", "finding"),
    [
        ("contact_references_resolve", 2, "billing.firm, fault = 1 of 3 values are ids of firm.crm;"),
        ("contact_references_resolve", 2, "app.firm, fault = 1 of 1 values are ids of firm.crm, and 1 of the source"),
        ("firm_corrections_agree", 1, "its corrections disagree"),
        ("firm_corrections_name_known_records", 1, "crm:404"),
        ("firm_parents_form_trees", 2, "its parents run in a circle"),
    ],
)
def test_the_summary_names_what_a_warning_found(built, test, count, finding):
    project, output = built
    assert (project.results()[test]["status"], project.results()[test]["failures"]) == ("warn", count)
    assert finding in output


def test_of_two_corrections_that_of_the_more_trusted_source_holds(built):
    assert built[0].query("select name from firm_golden order by name") == [("Alder Ltd",), ("Birch",), ("Cedar",)]
