import numpy as np
import pytest
from scoring.scored_entities import declared, run

from onefold.scoring import compare_pairs, profile
from onefold.scoring.probabilities import never_rising


@pytest.mark.parametrize(
    ("kind", "one", "other", "evidence"),
    [
        ("given_name", "Margaret", "Peggy", "nickname"),
        ("given_name", "Дмитрий", "Дима", "nickname"),
        ("given_name", "Michael", "Micheal", "typo"),
        ("given_name", "Michael", "M", "initial"),
        ("given_name", "Michael", "Susan", "different"),
        ("given_name", "Michael", None, None),
        ("family_name", "Garcia Lopez", "Garcia", "shortened"),
        ("family_name", "Stewart", "Stuart", "similar"),
        ("full_name", "Bob Marsh", "Robert Marsh", "given name nickname, family name same"),
        ("full_name", "Marsh Robert", "Robert Marsh", "given name swapped, family name swapped"),
        ("given_name", "由美子", "久美子", "one character off"),
        ("full_name", "山田太郎", "山田 花子", "given name different, family name same"),
        ("date", "1984-03-07", "1984-07-03", "typo"),
        ("date", "1984-03-27", "1984-03-37", "typo"),
        ("date", "1984-01-01", "1984-09-23", "same year"),
        ("date", "1984-03-27", "1984-04-05", "within a month"),
        ("date", "1984-03-27", "1951-11-05", "different"),
        ("email", "una.birch@harbor.io", "una.brich@harbor.io", "typo"),
        ("email", "una.birch@harbor.io", "una.birch@quillon.io", "other domain"),
        ("phone", "212 604 1827", "604 1827", "shortened"),
        ("identifier", "AB482913", "AB482931", "typo"),
        ("postcode", "LS6 2QT", "LS6 4AB", "same area"),
        ("address", "14 Alder Court", "14 Adler Court", "typo"),
        ("address", "14 Alder Court", "14 Alder Court, flat 2", "reworded"),
        ("address", "14 Alder Court", "362 Alder Court", "other number"),
        ("number", "100", "95", "within 10%"),
        ("number", "48.1372", "48.137", "rounded"),
        ("category", "red", "rod", "different"),
        ("number", "1998", "2003", "different"),
        ("given_name", "Antonio", "Antonia", "other form"),
        ("given_name", "Daniel", "Danielle", "other form"),
        ("given_name", "Ana Beatriz", "Ana Carolina", "other word"),
        ("given_name", "Md Rafiqul", "Mohammad Rafiqul", "shortened"),
        ("family_name", "Penhale Sr", "Penhale Jr", "other label"),
        ("full_name", "Walter Penhale Jr", "Walter Penhale", "given name same, family name shortened"),
        ("full_name", "Mr J Oakes", "Mrs J Oakes", "given name same, family name same, sex different"),
        ("address", "Flat 2, 14 Alder Court", "14 Alder Court, flat 2", "typo"),
        ("address", "14 Alder Court", "14A Alder Court", "other unit"),
        ("address", "14 Alder Court, flat B", "14 Adler Court, flat D", "other unit"),
        ("address", "14 N Alder Road", "14 S Alder Road", "other unit"),
        ("company_name", "North Star Dental", "Dental North Star", "90% alike, words respelt"),
        ("company_name", "Fernhill Capital Fund 2", "Fernhill Capital Fund 3", "80% alike, words other label"),
        ("company_name", "Fernhill Capital GmbH", "Fernhill Capital AG", "90% alike, words other legal form"),
    ],
)
def test_evidence(kind, one, other, evidence):
    entity = declared({"value": kind})
    result = run(entity, [("a:1", one), ("a:2", other)])
    assert compare_pairs(profile(result.keys, entity), result.model, [0], [1])["value_evidence"].to_pylist() == [
        evidence
    ]


@pytest.mark.parametrize(
    ("one", "other", "difference"),
    [
        ("Fernhill Fund II", "Fernhill Fund Two", "respelt"),
        ("Brenner KX-410 drill", "Brenner drill KX410", "respelt"),
        ("Verdant juice 1.5 L", "Verdant juice 1500ml", "respelt"),
        ("Northstar Dental", "North Star Dental", "respelt"),
        ("Harbor Street Dental Group", "HSDG", "respelt"),
        ("Pellam Brothers Roofing", "Pellam Bros Roofing", "added"),
        ("Maple Coffee", "Maple Coffee House", "added"),
        ("Maple Coffee", "Arden Maple Coffee", "added in front"),
        ("Norland Bank Eastgate", "Norland Bank Westgate", "similar word"),
        ("Orbit A12 phone", "Orbit A12s phone", "label added"),
        ("Quillon Logistics", "Quillon Logistics Ireland", "label added"),
        ("Quillon Marine Leasing", "Quillon Marine Securities", "exchanged"),
        ("Merino crew shirt navy", "Merino crew shirt red", "other label"),
        ("Merino crew shirt S", "Merino crew shirt XL sale", "other label"),
        ("Memory stick 16GB MT16", "Memory stick 1GB MT1", "other label"),
        ("Arden Optical inside Marlow Foods", "Marlow Foods", "other label"),
        ("Brenner KX4100 cordless drill in a case", "Brenner KX-4100 18V hammer action kit", "same code"),
    ],
)
def test_how_the_words_of_two_titles_differ(one, other, difference):
    entity = declared({"title": "text"})
    for rows in ([("a:1", one), ("a:2", other)], [("a:1", other), ("a:2", one)]):
        result = run(entity, rows)
        evidence = compare_pairs(profile(result.keys, entity), result.model, [0], [1])["title_evidence"][0].as_py()
        assert evidence.partition(", words ")[2] == difference


@pytest.mark.parametrize(
    ("metres", "evidence"), [(20, "within 30 m"), (140, "within 150 m"), (160, "within 1 km"), (11_000, "different")]
)
@pytest.mark.parametrize(("latitude", "longitude"), [(0.5, 179.9999), (60.0, -3.0)])
def test_coordinates_are_compared_as_a_distance(metres, evidence, latitude, longitude):
    east = (longitude + metres / (111_195 * np.cos(np.radians(latitude))) + 180) % 360 - 180
    entity = declared({"lat": "latitude", "lon": "longitude"})
    result = run(entity, [("a:1", str(latitude), str(longitude)), ("a:2", str(latitude), f"{east:.6f}")])
    pair = compare_pairs(profile(result.keys, entity), result.model, [0], [1])
    assert pair["lat_evidence"].to_pylist() == [evidence]


def test_a_switchboard_and_a_mailbox_that_repeats_the_name_have_levels_of_their_own():
    entity = declared({"name": "full_name", "phone": "phone", "email": "email"})
    rows = [
        ("a:1", "Una Birch", "212 604 1827 x214", "una.birch@harbor.io"),
        ("a:2", "Una Birch", "212 604 1827 x215", "una.birch@quillon.io"),
    ]
    result = run(entity, rows)
    (pair,) = compare_pairs(profile(result.keys, entity), result.model, [0], [1]).to_pylist()
    assert (pair["phone_evidence"], pair["email_evidence"]) == ("same switchboard", "only the name")


def test_text_is_found_in_another_field():
    entity = declared({"title": "text", "artist": "text"})
    result = run(
        entity, [("a:1", "Winter Harbour", "The Paper Lanterns"), ("a:2", "The Paper Lanterns: Winter Harbour", None)]
    )
    assert result.pairs["artist_weight"][0].as_py() > 0
    assert result.clusters.tolist() == [0, 0]


def test_isotonic_regression_agrees_with_scipy():
    from scipy.optimize import isotonic_regression

    for counts in np.random.default_rng(0).random((20, 9)):
        assert never_rising(counts) == pytest.approx(isotonic_regression(counts, increasing=False).x)


@pytest.mark.parametrize(("shared", "is_code"), [("KX4410", True), ("128gb", False)])
def test_a_quantity_is_no_model_number(shared, is_code):
    entity = declared({"title": "text"})
    result = run(
        entity, [("a:1", f"Vantrel Nova phone {shared} dual sim"), ("a:2", f"Vantrel Pico {shared} rugged case")]
    )
    (evidence,) = compare_pairs(profile(result.keys, entity), result.model, [0], [1])["title_evidence"].to_pylist()
    assert evidence.endswith("same code") == is_code
