"""Builds docs/guides/households.md on two nights of generated customers."""

import re

import pytest
from guides.guide import Guide
from project import Project

from benchmarks.generators.residents import residents

GUIDE = Guide("households")
MILL, ORCHARD = "12 Mill Street", "7 Orchard Lane"
# Records of the shop: id, first_name, last_name, born_on, email, street
FIRST_NIGHT = [
    ("ann", "Ann", "Reyes", "1980-03-04", "ann@reyes.net", f"{MILL} Apt 1"),
    ("bo", "Boris", "Reyes", "1978-11-21", "boris@reyes.net", "12 Mill St #1"),
    ("cy", "Cyrus", "Holt", "1990-06-17", "cyrus@holt.net", f"{MILL} Apt 2"),
    ("di", "Diana", "Marsh", "1992-01-30", "diana@marsh.net", "12 Mill St Unit 2"),
    ("ed", "Edgar", "Holt", "1965-09-09", "edgar@holt.net", f"{MILL} Apt 3"),
    ("no_flat", "Pavel", "Novak", "1984-10-27", "pavel@novak.net", MILL),
    ("flo", "Flora", "Quill", "1971-02-12", "flora@quill.net", ORCHARD),
    ("ivo", "Ivo", "Quill", "1969-07-23", "ivo@quill.net", ORCHARD),
    ("gone", "Gwen", "Okafor", "1955-05-15", "gwen@okafor.net", "90 Quarry Road"),
    ("nowhere", "Noor", "Haddad", "1999-12-02", "noor@haddad.net", None),
    ("mei", "Mei", "Tanaka", "1987-04-08", "mei@tanaka.net", "3 Harbour Court"),
    ("mei2", "Mei", "Brennan", None, "mbrennan@post.net", "58 Linden Avenue"),
]
SECOND_NIGHT = f"""
    update raw.shop set street = '41 Birch Drive', updated_at = '2026-02-01' where id in ('ann', 'bo');
    update raw.shop set street = '{MILL} Apt 3', updated_at = '2026-02-01' where id = 'di';
    update raw.shop set born_on = '1987-04-08', email = 'mei@tanaka.net', updated_at = '2026-02-01' where id = 'mei2';
    insert into raw.shop values (
        'tenant', 'Tomas', 'Lind', '1995-08-19', 'tomas@lind.net', '{MILL} Apt 1', 'Dover', '19901', '2026-02-01'
    );
    delete from raw.shop where id = 'gone';
    insert into raw.person_erasures values ('shop', 'ivo');
"""
MEMBERS = """
    select records.source_name, records.record_id, person_id, household_id
    from person_crosswalk as records inner join customers on records.entity_id = customers.person_id
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """After the second night. `first_members` and `members` give each record's person and household on each."""
    project = Project(tmp_path_factory.mktemp("households"))
    project.load_arrow("truth", residents(1500, seed=16))
    for source in ("crm", "shop"):
        project.load_query(source, "select * exclude (source, person, home) from raw.truth where source = ?", [source])
    for record in FIRST_NIGHT:
        project.query("insert into raw.shop values (?, ?, ?, ?, ?, ?, 'Dover', '19901', '2026-01-01')", record)
    project.load_query(
        "orders", "select 'old ' || id as order_id, id as shop_id, timestamp '2026-01-15' as ordered_at from raw.shop"
    )
    project.load("person_erasures", ["source_name", "record_id"])
    GUIDE.install(project)
    GUIDE.run(project, "Build")
    project.query(f"create table first_members as {MEMBERS}")

    project.query(SECOND_NIGHT)
    GUIDE.run(project, "Build")
    project.query(f"create table members as {MEMBERS}")
    project.query("insert into raw.orders select 'new ' || id, id, now() from raw.shop")
    return project


def ids(project, table, column):
    return dict(project.query(f"select record_id, {column} from {table} where source_name = 'shop'"))


def pairwise(project, rows):
    """Precision and recall of a query's `found` against its `truth`."""
    both, found, true = (
        project.query(f"select sum(size * (size - 1)) from (select count(*) as size from ({rows}) group by {columns})")[
            0
        ][0]
        for columns in ("found, truth", "found", "truth")
    )
    return both / found, both / true


def stated(entity):
    """The figures of a row of the page's table."""
    return tuple(map(float, re.search(rf"^\| {entity}, .*?\| (\S+) \| (\S+) \|$", GUIDE.text, re.M).groups()))


def test_precision_and_recall_are_as_the_page_says(project):
    records = "first_members inner join raw.truth on source_name = source and record_id = id"
    people = pairwise(project, f"select person_id as found, person as truth from {records}")
    households = pairwise(
        project,
        f"""
        select coalesce(arg_max(household_id, updated_at), person::text) as found, home as truth
        from {records} group by person, home
        """,
    )
    assert people == pytest.approx(stated("People"), abs=0.01)
    assert households == pytest.approx(stated("Households"), abs=0.01)


def test_flats_at_one_street_address_are_households_of_their_own(project):
    home = ids(project, "first_members", "household_id")
    assert home["ann"] == home["bo"] and home["cy"] == home["di"]
    assert len({home["ann"], home["cy"], home["ed"], home["no_flat"]}) == 4
    assert home["nowhere"] is None


def test_a_family_that_moves_takes_its_id_along(project):
    before, after = (ids(project, table, "household_id") for table in ("first_members", "members"))
    assert after["ann"] == after["bo"] == before["ann"]
    assert after["tenant"] not in before.values()


def test_someone_who_moves_alone_joins_the_household_there(project):
    before, after = (ids(project, table, "household_id") for table in ("first_members", "members"))
    assert after["di"] == after["ed"] == before["ed"]
    assert after["cy"] == before["cy"]


def test_the_changes_name_who_came_went_and_moved(project):
    person = ids(project, "members", "person_id") | ids(project, "first_members", "person_id")
    before, after = (ids(project, table, "household_id") for table in ("first_members", "members"))
    assert set(project.query(GUIDE.block("See who moved", "sql"))) == {
        (person["tenant"], "added", None, after["tenant"]),
        (person["di"], "moved", before["di"], before["ed"]),
        *((person[name], "removed", before[name], None) for name in ("gone", "ivo", "mei2")),
    }
    assert project.query("select record_id, change from person_changes where run_number = 2 order by 1") == [
        ("gone", "removed"),
        ("mei2", "merged"),
        ("tenant", "added"),
    ]


def test_an_order_has_the_address_of_its_time(project):
    streets = project.query("""
        select order_id, street from fct_orders inner join dim_customers using (customer_key)
        where order_id in ('old ann', 'new ann', 'old gone') order by 1
    """)
    assert streets == [("new ann", "41 Birch Drive"), ("old ann", f"{MILL} Apt 1"), ("old gone", "90 Quarry Road")]


def test_each_order_is_there_once_and_only_the_erased_have_no_customer(project):
    assert project.query("select order_id from fct_orders order by 1") == project.query(
        "select order_id from raw.orders order by 1"
    )
    assert project.query("from fct_orders where person_id is null or customer_key is null order by 1") == [
        ("new ivo", None, None),
        ("old ivo", None, None),
    ]


def test_a_merge_leads_both_old_ids_and_their_orders_to_one_person(project):
    before, after = (ids(project, table, "person_id") for table in ("first_members", "members"))
    assert before["mei"] != before["mei2"]
    assert project.query(
        "select count(distinct person_id), count_if(is_current) from dim_customers where current_person_id = ?",
        [after["mei"]],
    ) == [(2, 1)]
    assert project.query("select distinct person_id from fct_orders where order_id like '% mei%'") == [(after["mei"],)]


def test_an_erased_person_leaves_the_snapshot_and_their_household_stays(project):
    erased = ids(project, "first_members", "person_id")["ivo"]
    assert not project.query("from customer_snapshot where person_id = ? or email = 'ivo@quill.net'", [erased])
    assert ids(project, "members", "household_id")["flo"] == ids(project, "first_members", "household_id")["flo"]


def test_only_those_who_changed_get_a_version(project):
    changed = project.query("""
        select distinct record_id from first_members inner join customer_snapshot using (person_id)
        where dbt_valid_to is not null order by 1
    """)
    assert [record_id for (record_id,) in changed] == ["ann", "bo", "di", "gone", "mei", "mei2"]
