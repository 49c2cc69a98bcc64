"""Which value wins, and in which spelling."""

from datetime import date

import pytest
from golden.golden_records import donors, golden, golden_records

from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.golden.groups import field_groups

PHONE = {"type": "phone", "region": "US"}
NAMES = {"first": {"type": "given_name"}, "last": {"type": "family_name"}, "name": {"type": "full_name"}}
ADDRESS = {"city": {"type": "locality"}, "street": {"type": "address"}, "zip": {"type": "postcode"}}


def one_from_each_source(field, *values):
    return golden({"x": field}, [(1, source, value) for source, value in zip("abcd", values, strict=False)])[0][0]


@pytest.mark.parametrize(
    ("field", "values", "shown"),
    [
        (PHONE, ["415-320-6681", "(212) 604-1827", "+12126041827"], "+12126041827"),
        (PHONE | {"match": False}, ["415-320-6681", "(212) 604-1827", "212.604.1827"], "(212) 604-1827"),
        ({"type": "email"}, ["Ivo <Ivo@Quillon.io>", "IVO@QUILLON.IO", "ivo@quillon.io"], "ivo@quillon.io"),
        ({"type": "email"}, ["ivo.marsh@gmail.com", "ivomarsh@gmail.com"], "ivo.marsh@gmail.com"),
        ({"type": "domain"}, ["ap@quillon.io", "https://www.quillon.io/", "quillon.io"], "quillon.io"),
        ({"type": "company_name"}, ["CAFE NORD", "Cafe Nord", "café nord", "Café Nord"], "Café Nord"),
        ({"type": "company_name"}, ["ebay", "EBAY", "eBay"], "eBay"),
        ({"type": "company_name"}, ["Ash Health - DO NOT USE", "Ash Health (old)", "Ash Health LLC"], "Ash Health LLC"),
        ({"type": "company_name"}, ["IBM", "Ibm", "ibm"], "IBM"),
        ({"type": "company_name"}, ["Ash &amp; Elm", "Ash  & Elm", "Ash & Elm"], "Ash & Elm"),
        ({"type": "company_name"}, ["Mcallen Tools", "McAllen Tools", "McAllen Tools"], "McAllen Tools"),
        ({"type": "full_name"}, ["Young, Laura", "Dr. Laura Young", "Laura young", "Laura Young"], "Laura Young"),
        ({"type": "full_name"}, ["L. Young", "L Young", "Laura Young"], "Laura Young"),
        ({"type": "given_name"}, ["L.", "L", "LEE", "Lee"], "Lee"),
        ({"type": "family_name"}, ["СЕМЕНОВ", "Семенов", "Семёнов"], "Семёнов"),
        ({"type": "postcode"}, ["sw1a 1aa", "Sw1a 1aa", "SW1A 1AA"], "SW1A 1AA"),
        ({"type": "date"}, ["1 May 1990", "7 March 1984", "1984-03-07"], "1984-03-07"),
        ({"match": False}, ["Silver", "GOLD", "Gold"], "Gold"),
        ({"match": False}, ["1.5", "1-5", "1 5"], "1.5"),
        ({"match": False, "clean": False}, ["Silver", "GOLD", "Gold"], "Silver"),
        ({"type": "company_name", "keep": "most_trusted"}, ["CAFE NORD", "Café Nord"], "CAFE NORD"),
        ({"match": False, "trust": ["c", "b"]}, ["ash", "bay", None, "elm"], "bay"),
        ({"match": False, "trust": "c", "keep": "most_trusted"}, ["ash", "ash", "elm"], "elm"),
    ],
)
def test_the_winner_and_its_spelling(field, values, shown):
    assert one_from_each_source(field, *values) == shown


@pytest.mark.parametrize("match", [True, False])
@pytest.mark.parametrize(
    ("field", "values", "shown"),
    [
        (PHONE, ["(212) 604-1827 x12"], "+12126041827"),
        (PHONE, ["ask Ivo", "n/a"], None),
        (PHONE | {"keep": "all"}, ["212 604 1827", "+1 212-604-1827", "4153206681"], ["+12126041827", "+14153206681"]),
        ({"type": "email"}, ["Ivo <Ivo.Marsh+x@Gmail.com>"], "ivo.marsh+x@gmail.com"),
        ({"type": "email"}, ["INFO@quillon.io"], "info@quillon.io"),
        ({"type": "email"}, ["noreply@quillon.io", "ivo at home"], None),
        ({"type": "domain"}, ["ivo@gmail.com", "https://www.Quillon.io/about"], "quillon.io"),
        ({"type": "date", "keep": "most_trusted"}, ["1984", "25/03/1984"], date(1984, 3, 25)),
        ({"type": "number", "keep": "largest"}, ["$95.00", "$1,200.50"], 1200.5),
        ({"type": "number", "keep": "concatenate"}, ["$1,200.50", "95"], "95, 1200.5"),
    ],
)
def test_standard_forms(field, values, shown, match):
    assert one_from_each_source(field | {"output": "standard", "match": match}, *values) == shown


def test_a_carried_date_is_not_guessed_for_the_standard_form():
    assert one_from_each_source({"type": "date", "match": False}, "03/04/1984") == "03/04/1984"
    with pytest.raises(OnefoldError, match="DD/MM/YYYY"):
        one_from_each_source({"type": "date", "match": False, "output": "standard"}, "03/04/1984")


def test_an_address_is_never_stitched():
    rows = [
        *[(1, "a", "Boston", None, "02110"), (1, "b", None, "689 Mission Blvd", None)],
        *[(2, "a", "AUSTIN", "5 Oak St", None), (2, "b", "Austin", "5 Oak Street", "78701")],
        *[(3, "a", "Austin", "1 Main St", None), (3, "b", "Boston", "1 Main St", "02110")],
        *[(4, "a", "Boston", None, None), (4, "b", None, None, "78701")],
        *[(5, "a", "Bostn", None, None), (5, "b", "BOSTON", None, None), (5, "c", "Boston", None, None)],
        *[
            (6, "a", "Boston", "9 Elm Rd", "02110"),
            (6, "b", None, "5 Oak St", None),
            (6, "c", "Waco", "5 oak st", None),
        ],
    ]
    expected = [
        (None, "689 Mission Blvd", None),
        ("Austin", "5 Oak St", "78701"),
        ("Austin", "1 Main St", None),
        ("Boston", None, None),
        ("Boston", None, None),
        ("Waco", "5 Oak St", None),
    ]
    assert golden(ADDRESS, rows) == expected
    declared = {name: ADDRESS[name] | {"group": "home"} for name in ("street", "city", "zip")}
    assert golden(declared, [(e, s, street, city, code) for e, s, city, street, code in rows]) == [
        (street, city, code) for city, street, code in expected
    ]


@pytest.mark.parametrize(
    ("fields", "groups"),
    [
        ("strasse:address ort:locality plz:postcode", ["strasse plz ort"]),
        ("street:address birth_place:locality", []),
        ("line_1:address line_2:address city:locality state:locality", ["line_1 line_2 city state"]),
        ("street1:address zip1:postcode street2:address zip2:postcode", ["street1 zip1", "street2 zip2"]),
        (
            "BillingStreet:address BillingCity:locality shipping_city:locality shipping_address:address",
            ["BillingStreet BillingCity", "shipping_address shipping_city"],
        ),
        ("city:locality zip:postcode lat:latitude lng:longitude", ["zip city lat lng"]),
    ],
)
def test_address_fields_find_each_other(fields, groups):
    declared = {name: {"type": kind} for name, kind in (field.split(":") for field in fields.split())}
    entity = Entity.model_validate({"fields": declared, "sources": {"a": {"ref": "a", "id": "id"}}})
    assert [" ".join(group) for group in field_groups(entity) if len(group) > 1] == groups


def test_an_address_field_with_its_own_keep_or_group_stands_alone():
    rows = [(1, "a", "Boston", None, "02110"), (1, "b", None, "689 Mission Blvd", None)]
    fields = ADDRESS | {"city": {"type": "locality", "group": "city"}, "zip": {"type": "postcode", "keep": "longest"}}
    assert golden(fields, rows) == [("Boston", "689 Mission Blvd", "02110")]


@pytest.mark.parametrize("match", [True, False])
def test_names_fill_each_other_and_agree(match):
    fields = {name: field | {"match": match} for name, field in NAMES.items()}
    rows = [
        *[(1, "a", None, None, "van der Berg, Zoë"), (2, "a", "Seán", "O'Brien", None)],
        *[(3, "a", None, None, "Laura Smith"), (3, "b", "Laura", "Young", None), (3, "c", "Laura", "Young", None)],
        *[(4, "a", None, None, "JOSE GARCIA"), (4, "b", "José", "García", None)],
        *[(5, "b", "Ann", "Lee", None), (5, "a", None, None, "Ann Marie Lee")],
        *[(6, "a", "n/a", None, "Dr. Jean-Luc Roy"), (7, "a", "太郎", "山田", None), (8, "a", "Ivo", None, None)],
    ]
    assert golden(fields, rows) == [
        ("Zoë", "van der Berg", "van der Berg, Zoë"),
        ("Seán", "O'Brien", "Seán O'Brien"),
        ("Laura", "Young", "Laura Young"),
        ("José", "García", "José García"),
        ("Ann", "Lee", "Ann Marie Lee"),
        ("Jean-Luc", "Roy", "Dr. Jean-Luc Roy"),
        ("太郎", "山田", "山田 太郎"),
        ("Ivo", None, None),
    ]


def test_parts_follow_a_full_name_with_its_own_keep():
    rows = [
        (1, "a", "Laura", "Young", None, 1),
        (1, "b", "Laura", "Young", None, 1),
        (1, "c", None, None, "Laura Roy", 2),
    ]
    fields = NAMES | {"name": {"type": "full_name", "keep": "most_recent"}}
    assert golden(fields, rows) == [("Laura", "Roy", "Laura Roy")]


def test_corrections_set_and_blank_values_and_reach_the_other_forms_of_a_name():
    fields = NAMES | {"size": {"match": False}, "phone": PHONE | {"output": "standard"}, "tags": {"keep": "all"}}
    rows = [(number, source, "Lara", "Young", None, "3", None, "x1") for number in (1, 2) for source in "ab"]
    corrections = [
        *[("b", "2", "FIRST", "Laura"), ("b", "2", "size", "7"), ("a", "1", "size", "40"), ("a", "1", "tags", None)],
        *[("a", "3", "name", "Una Dunn"), ("a", "3", "phone", "212 604 1827"), ("a", "3", "size", " ")],
        *[("a", "3", "tags", "vip"), ("a", "99", "size", "1"), (None, None, None, None)],
    ]
    options = {"corrections": corrections, "casts": {"size": "integer"}}
    assert golden(fields, rows, **options) == [
        ("Laura", "Young", "Laura Young", 40, None, None),
        ("Una", "Dunn", "Una Dunn", None, "+12126041827", ["vip"]),
    ]
    assert donors(fields, rows, **options) == [("2*", "1", "2*", "1*", None, "1*"), ("3*",) * 6]


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (("a", "1", "sise", "4"), "not a field. Did you mean 'size'"),
        (("A", "1", "size", "4"), "not a source"),
        (("a", "1", "size", "many"), "a:1 is 'many', which cannot be read as INTEGER"),
    ],
)
def test_a_faulty_correction_is_named(correction, message):
    with pytest.raises(OnefoldError, match=message):
        golden({"name": {}, "size": {}}, [(1, "a", "x", "3")], corrections=[correction], casts={"size": "integer"})


def test_parents_lead_to_a_top_and_circles_are_marked():
    parents = {1: None, 2: "1", 3: "2", 4: "404", 5: "6", 6: "5", 7: "6", 8: "8", 9: None}
    rows = [(number, "a", f"Firm {number}", parent) for number, parent in parents.items()]
    # Entity 9 has a parent by its second record, which names a record of entity 2.
    rows += [(2, "b", "Firm 2", None), (9, "b", "Firm 9", "10")]
    fields = {"name": {}, "up": {"match": False}}
    found = golden_records(fields, rows, [("a", "4", "up", "3")], parent="up")
    columns = found.read(["parent_entity_id", "top_entity_id", "_is_in_circle"]).to_pydict()
    assert columns["parent_entity_id"] == [None, "1", "2", "3", "6", "5", "6", None, "2"]
    assert columns["top_entity_id"] == ["1", "1", "1", "1", "5", "5", "5", "8", "1"]
    assert [place for place, flag in enumerate(columns["_is_in_circle"], 1) if flag] == [5, 6]


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("UUID", "4ac7a9e9-607c-4c8a-84f3-843f0191e3fd"),
        ("ENUM('ash', 'elm')", "elm"),
        ("HUGEINT", "12345678901234567890123456789"),
        ("DECIMAL(9,2)", "10.50"),
        ("TIMESTAMP WITH TIME ZONE", "2024-03-09 10:15:00+00"),
        ("TIMESTAMP_NS", "2024-03-09 10:15:00.123456789"),
        ("DATE", "infinity"),
        ("TIME", "10:15:00"),
        ("INTERVAL", "1 month 2 days"),
        ("BLOB", "ab"),
        ("BOOLEAN", "false"),
        ("DOUBLE", "nan"),
        ("INTEGER[]", "[1, 2]"),
        ("STRUCT(a INTEGER)", "{'a': 1}"),
        ("MAP(VARCHAR, INTEGER)", "{k=1}"),
    ],
)
@pytest.mark.parametrize("keep", ["most_common", "largest"])
def test_a_carried_value_keeps_its_type(kind, value, keep):
    rows = [(1, "a", "x", None), (1, "b", "x", value), (1, "c", "x", value)]
    found = golden_records({"name": {}, "x": {"match": False, "keep": keep}}, rows, casts={"x": kind})
    assert found.type_of("x").name == kind
    assert found.read({"same": f"x = cast({found.literal(value)} as {kind})"})["same"].to_pylist() == [True]
