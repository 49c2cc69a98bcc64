"""What stops a run, and what must not."""

import hashlib

import pytest
from entities import entity_of
from nights import Nights

from onefold.errors import OnefoldError
from onefold.ledger.requests import Name, Request

IDS = [str(number) for number in range(1, 1001)]


def person(record):
    name = hashlib.sha256(str(record).encode()).hexdigest()
    return name[:9], f"{name[9:20]}@harbor.io", name[20:30]


@pytest.fixture(params=[None, 300], ids=["whole", "in parts"])
def nights(request):
    nights = Nights(request.param, sources={"s": {}})
    nights.run(*IDS, values=person)
    return nights


def test_half_a_load_stops_and_names_what_is_gone(nights):
    with pytest.raises(OnefoldError, match=r"500 of the 1,000 ids of source s are gone, such as '501', '502', '503'"):
        nights.run(*IDS[:500], values=person)
    nights.run(*IDS[:500], values=person, accept=True)
    nights.run(*IDS[:500], values=person)
    assert nights.added["kind"].to_pylist() == ["source", "run"]


def test_records_that_left_on_earlier_nights_do_not_add_up(nights):
    for count in (850, 700, 570, 470):
        assert len(nights.run(*IDS[:count], values=person)) == count


@pytest.mark.parametrize("spelling", ["{}.0", "000{}", "{}-"])
def test_a_few_respelt_ids_stop_above_the_floor(nights, spelling):
    def respelt(count):
        return *map(spelling.format, IDS[:count]), *IDS[count:]

    with pytest.raises(OnefoldError, match=f"101 of .* spelt another way.*'1' is now '{spelling.format(1)}'"):
        nights.run(*respelt(101), values=person)
    nights.run(*respelt(100), values=person)


@pytest.mark.parametrize("first", [1, 850])
def test_ids_that_shift_by_a_row_stop(nights, first):
    with pytest.raises(OnefoldError, match=f"name another record.*'{first}' has the values that '{first + 1}' had"):
        nights.run(*IDS[:-1], values=lambda record: person(int(record) + (int(record) >= first)))


def test_ids_that_name_strangers_stop_above_the_share(nights):
    nights.run(*IDS, values=lambda record: person(f"new {record}" if int(record) <= 150 else record))
    with pytest.raises(OnefoldError, match="name another record"):
        nights.run(*IDS, values=lambda record: person(f"newer {record}" if int(record) <= 300 else record))


@pytest.mark.parametrize(
    "edit",
    [
        lambda name, email, phone: (name.upper(), email.upper(), phone.upper()),
        lambda name, email, phone: (name, email.replace("harbor.io", "quillon.com"), phone),
        lambda name, email, phone: (name, None, None),
        lambda name, email, phone: (phone, name, email),
    ],
)
def test_an_edit_to_every_record_passes(nights, edit):
    before = nights.live_ids()
    nights.run(*IDS, values=lambda record: edit(*person(record)))
    assert nights.live_ids() == before


def test_erased_records_may_leave_in_any_number(nights):
    ids = nights.run(*IDS[400:], values=person, erasures=[("s", record) for record in IDS[:400]])
    assert None not in ids


def test_the_first_run_after_format_1_counts_only_the_last_nights_departures():
    nights = Nights()
    for count in (400, 320, 240):
        nights.run(*IDS[:count])
    nights.ledger = nights.ledger.filter(nights.ledger["kind"].to_numpy() != "departure").drop_columns("fingerprint")
    with pytest.raises(OnefoldError, match="140 of the 240 ids"):
        nights.run(*IDS[:100])
    assert len(nights.run(*IDS[:230])) == 230


@pytest.mark.parametrize(
    ("had", "now", "message"),
    [
        (3, {}, "supplied the field email, and now has no column"),
        (None, {}, "supplied the field email, and now has no column"),
        (101, {("s", "email"): 0}, "had 101 usable values of the field email"),
    ],
)
def test_a_field_that_goes_empty_stops_until_it_is_hidden(had, now, message):
    nights = Nights()
    nights.run("a", field_counts={("s", "email"): had})
    with pytest.raises(OnefoldError, match=message):
        nights.run("a", field_counts=now)
    nights.entity = entity_of({"name": {}, "email": {}}, {"s": {"columns": {"email": None}}})
    assert nights.run("a") != [None]


def test_a_source_that_was_never_declared_stops_even_if_accepted():
    nights = Nights(sources={"crm": {}, "shop": {}})
    nights.run("a")
    with pytest.raises(OnefoldError, match=r"erasures: 'CRM' has never been a source.*Did you mean 'crm'"):
        nights.run("a", erasures=[("CRM", "a")], accept=True)
    nights.entity = entity_of({"name": {}}, {"crm": {}})
    assert nights.run("a", erasures=[("shop", "1")], named_sources={"labels": ["shop"]}) != [None]


def test_overrides_under_a_former_name_need_formerly():
    nights = Nights()
    nights.run("a")
    nights.entity = entity_of({"name": {}}, {"t": {"formerly": "s"}})
    nights.run("a", named_sources={"overrides": ["s"]})
    nights.entity = entity_of({"name": {}}, {"t": {}})
    with pytest.raises(OnefoldError, match=r"source s is now called t.*formerly: s"):
        nights.run("a", named_sources={"overrides": ["s"]})


def test_a_value_that_many_hold_erases_nobody_unless_accepted(nights):
    request = Request(None, "name", "Leeds", tuple(Name("s", record) for record in IDS[:101]))
    with pytest.raises(OnefoldError, match="would erase 101 records"):
        nights.run(*IDS, values=person, erasures=[request])
    for accept in (True, False):
        assert nights.run(*IDS, values=person, erasures=[request], accept=accept).count(None) == 101
