"""Cells that hold several values, extensions and countries."""

import pyarrow as pa
import pytest
from entities import entity_of, make_keys
from entities import keys_of as assembled
from keys.keyed import keys_of, outcomes, records_of

from onefold.declaration.entity import Entity
from onefold.fields.regions import regions_of

PHONE = {"type": "phone", "region": "US"}


@pytest.mark.parametrize(
    "layout",
    ["{} or {}", "{} {}", "{}/{}", "{}\n{}", "Tel: {} Fax: {}", "{} x12, {} ext. 3", "[{}, NULL, {}]", "{} (h) {} (w)"],
)
@pytest.mark.parametrize("numbers", [("212-604-1827", "212-604-9921"), ("(212) 604 1827", "(212) 604 9921")])
def test_two_phones(layout, numbers):
    assert outcomes(PHONE, [layout.format(*numbers)]) == [["+12126041827", "+12126049921"]]


@pytest.mark.parametrize(
    ("region", "cell", "keys"),
    [
        ("US", "(212) 604-1827 / 604-9921", ["+12126041827", "+12126049921"]),
        ("US", "212-604-1827 x12, fax 604-9921", ["+12126041827", "+12126049921"]),
        ("US", "2126041827 or 6049921", ["+12126041827"]),
        ("US", "604-1827 x12 / 604-9921", ["+16041827", "+16049921"]),
        ("IN", "011-23456781/23456782/23456783", ["+911123456781", "+911123456782", "+911123456783"]),
        ("NO", "+47 22 60 41 82 / 91 23 45 67", ["+4722604182", "+4791234567"]),
        ("DE", "0171/2345678 0172/3456789", ["+491712345678", "+491723456789"]),
    ],
)
def test_each_phone_has_its_area_code(region, cell, keys):
    assert outcomes({"type": "phone", "region": region}, [cell, "[]"])[0] == keys


def test_a_misread_digit_does_not_cut_a_phone_short():
    assert len(set(outcomes(PHONE, ["212-604-18O7", "212-604-18O9", "+1 212 604 l827", "+1 212 604 l921"]))) == 4


@pytest.mark.parametrize("cell", ["030/26041827", "+49 (0)30 / 2604 1827", "030 26041827/28", "0049 30 26 04 18 27"])
def test_one_phone(cell):
    assert outcomes({"type": "phone", "region": "DE"}, [cell]) == ["+493026041827"]


@pytest.mark.parametrize(
    "layout",
    ["{}; {}", "{} or {}", "{}/{}", 'Ivo <{}>, "Birch, Una" <{}>', '["{}","{}"]', "{{{},{}}}", "{} (work), {} (home)"],
)
def test_two_emails(layout):
    assert outcomes({"type": "email"}, [layout.format("ivo@q.io", "una@h.io")]) == [["ivo@q.io", "una@h.io"]]


def test_domains_and_identifiers():
    cells = ["q.io, h.io", "https://q.io/a,b.html", "https://x.com/q www.q.io", "['https://q.io']"]
    assert outcomes({"type": "domain"}, cells) == [["h.io", "q.io"], ["q.io"], ["q.io"], ["q.io"]]
    assert outcomes({"type": "identifier"}, ["[B-2, A-1]", "A, 1"]) == [["a1", "b2"], ["a1"]]


def test_neither_an_object_nor_a_quoted_element_is_divided():
    cells = ['{"type": "crm", "id": 7}', "[{'type': crm, 'id': 8}]", '["West, 12", "West, 13"]', "[A-1, 'West, 14']"]
    found = outcomes({"type": "identifier"}, cells)
    assert found == [["typecrmid7"], ["typecrmid8"], ["west12", "west13"], ["a1", "west14"]]


def test_a_cell_is_ignored_only_if_all_its_values_are():
    keys = keys_of({"x": {"type": "email"}}, x=["info@q.io, ivo@q.io", None, "info@q.io, sales@q.io"])
    assert keys["x"] == [["ivo@q.io"], None, None]
    assert keys["_ignored"] == [
        None,
        None,
        [{"field": "x", "column_name": "x", "value": "info@q.io, sales@q.io", "reason": "role_mailbox"}],
    ]


def test_one_such_cell_makes_lists_in_every_partition(monkeypatch):
    entity = entity_of({"email": {"type": "email"}}, {"a": {}})
    rows = [(f"a:{number}", f"ivo{number}@q.io") for number in range(20)] + [("a:20", "ivo@q.io; ivo1@q.io")]
    whole = assembled(entity, rows)
    monkeypatch.setattr("onefold.keys.assemble.PIECE_ROWS", 4)
    assert assembled(entity, rows).equals(whole)


@pytest.mark.parametrize(
    ("kind", "name", "kept"),
    [(None, "full_name", True), ("person", "text", True), (None, "company_name", False), ("site", "full_name", False)],
)
def test_only_people_keep_their_extensions(kind, name, kept):
    fields, sources = {"name": {"type": name}, "phone": PHONE}, {"a": {"ref": "a", "id": "id"}}
    entity = Entity.model_validate({"kind": kind, "fields": fields, "sources": sources})
    phones = ["330 604 1000 x214", "330-604-1000, Ext. 214", "330 604 1000 poste 377", "330 604 1000"]
    keys = make_keys(records_of({"name": ["Quillon"] * 4, "phone": phones}), entity)["phone"].to_pylist()
    assert keys == [f"+13306041000{ending * kept}" for ending in ("x214", "x214", "x377", "")]


def test_countries_by_any_name():
    names = {
        "Korea, Republic of": "KR", "Korea (Democratic People's Republic of)": "KP", "KOR": "KR", "410": "KR",
        "40": "AT", "Iran (Islamic Republic of)": "IR", "Viet Nam": "VN",
        "Congo, The Democratic Republic of the": "CD", "Republic of the Congo": "CG",
        "Dominican Republic": "DO", "Italia": "IT",
        "U.S.A.": "US", "N/A": "", "Republic": "", "AND": "AD",
        "Congo, Dem. Rep.": "CD", "Korea, Dem. People's Rep.": "KP", "Dominican Rep.": "DO", "+44": "GB", "+999": "",
    }  # fmt: skip
    assert dict(zip(names, regions_of(pa.array(list(names))).to_pylist(), strict=True)) == names
