"""Builds docs/guides/stitching.md on two nights of generated events."""

import pytest
from guides.guide import Guide
from project import Project

from benchmarks.generators.visits import visits

GUIDE = Guide("stitching")
USERS = [("ann", "Ann Reyes", "ann@reyes.net"), ("cy", "Cy Holt", "cy@holt.net"), ("di", "Di Holt", "di@holt.net")]
# cookie, session_id, device_type, user_id, email
FIRST_NIGHT = [
    ("newcomer", 1, "phone", None, None),
    ("guest", 2, "computer", None, None),
    ("guest", 2, "computer", None, "Gus@Okafor.net"),
    ("ann_computer", 3, "computer", None, None),
    ("ann_computer", 4, "computer", "ann", None),
    ("reyes_tablet", 5, "tablet", None, None),
    ("reyes_tablet", 5, "tablet", "ann", None),
    ("holt_tablet", 6, "tablet", "cy", None),
    ("holt_tablet", 6, "tablet", None, None),
    ("holt_tablet", 6, "tablet", "di", None),
]
SECOND_NIGHT = [
    ("newcomer", 7, "phone", "nia", None),
    ("gus_phone", 8, "phone", "gus", None),
    ("reyes_tablet", 9, "tablet", None, "bo@reyes.net"),
]
NEW_USERS = [("nia", "Nia Brandt", "nia@brandt.net"), ("gus", "Gus Okafor", "gus@okafor.net")]


def add(project, users, events):
    for user in users:
        project.query("insert into raw.users values (?, ?, ?)", user)
    for event in events:
        project.query("insert into raw.events select max(event_id) + 1, ?, ?, ?, ?, ? from raw.events", event)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """After the second night. `first_events` and `first_golden` are as the first left them."""
    project = Project(tmp_path_factory.mktemp("stitching"))
    users, events = visits(2000, seed=16)
    project.load_arrow("truth", events)
    project.load_arrow("users", users.drop_columns("person"))
    project.load_arrow("events", events.drop_columns(["person", "device"]))
    project.load("person_erasures", ["field", "value"])
    add(project, USERS, FIRST_NIGHT)
    GUIDE.install(project)
    GUIDE.run(project, "Build")
    project.query("create table first_events as from stitched_events; create table first_golden as from person_golden")
    # An entity is the person whom most of its identified events belong to.
    project.query("""
        create table judged as
        with events as (from first_events inner join raw.truth using (event_id, cookie)),
        owners as (
            select entity_id, mode(person order by person) as owner
            from events where stitched_by = 'identifier' group by all
        )
        from events left join owners using (entity_id)
    """)

    add(project, NEW_USERS, SECOND_NIGHT)
    project.query("insert into raw.person_erasures values ('email', 'di@holt.net')")
    GUIDE.run(project, "Build")
    return project


def anonymous_event(project, table, cookie):
    """The entity of the one event of a planted cookie that names nobody."""
    ((entity_id,),) = project.query(
        f"select entity_id from {table} inner join raw.events using (event_id, cookie)"
        " where cookie = ? and user_id is null and email is null",
        [cookie],
    )
    return entity_id


def entity_of(project, user_id):
    ((entity_id,),) = project.query("select entity_id from person_golden where user_id = ?", [user_id])
    return entity_id


def test_each_event_is_there_once(project):
    assert project.query("select event_id from stitched_events order by 1") == project.query(
        "select event_id from raw.events order by 1"
    )


@pytest.mark.parametrize(
    ("title", "device"), [("All", "%"), ("One person's", "own"), ("A family's", "family"), ("A kiosk", "kiosk")]
)
def test_precision_and_coverage_are_as_the_page_says(project, title, device):
    ((precision, coverage),) = project.query(
        """
        select
            avg((person = owner)::int),
            avg((entity_id is not null)::int) filter (person in (select owner from judged))
        from judged where device like ?
        """,
        [device],
    )
    assert f"| {title} | {precision:.3f} | {coverage:.3f} |" in GUIDE.text


def test_no_entity_holds_two_people(project):
    assert not project.query("""
        select entity_id from judged where stitched_by = 'identifier' group by all
        having count(distinct person) > 1
    """)


def test_anonymous_events_of_a_device_that_two_people_identified_on_go_to_nobody(project):
    stitched = project.query("""
        select device, count(entity_id) from judged
        where device != 'own' and user_id is null and email is null and cookie in (
            select cookie from judged where stitched_by = 'identifier' group by all having count(distinct owner) > 1
        )
        group by all order by all
    """)
    assert stitched == [("family", 0), ("kiosk", 0)]


def test_a_computer_lends_its_person_only_to_their_sessions(project):
    assert anonymous_event(project, "first_events", "ann_computer") is None


def test_only_junk_emails_have_a_golden_row_for_nobody(project):
    eventless = project.query(
        "select email from first_golden anti join first_events using (entity_id) where user_id is null"
    )
    assert eventless == [(None,), (None,)], "One is for `none`, and one for `test@test.com`."
    assert anonymous_event(project, "first_events", "newcomer") is None


def test_a_visitor_who_signs_in_gains_their_earlier_events(project):
    assert anonymous_event(project, "stitched_events", "newcomer") == entity_of(project, "nia")


def test_a_guest_who_opens_an_account_keeps_their_id(project):
    assert anonymous_event(project, "first_events", "guest") == entity_of(project, "gus")
    assert project.query("select email from first_golden where email ilike 'gus@okafor.net'") == [("gus@okafor.net",)]


def test_a_second_person_on_a_device_takes_its_anonymous_events_from_the_first(project):
    assert anonymous_event(project, "first_events", "reyes_tablet") == entity_of(project, "ann")
    assert anonymous_event(project, "stitched_events", "reyes_tablet") is None


def test_an_erasure_does_not_leave_a_shared_device_to_the_other_person(project):
    assert project.query("select entity_id from stitched_events where cookie = 'holt_tablet' order by event_id") == [
        (entity_of(project, "cy"),),
        (None,),
        (None,),
    ]


def test_no_other_event_changes_its_person_overnight(project):
    changed = project.query("""
        select distinct first_events.cookie from first_events inner join stitched_events using (event_id)
        where first_events.entity_id is distinct from stitched_events.entity_id order by 1
    """)
    assert changed == [("holt_tablet",), ("newcomer",), ("reyes_tablet",)]
