import numpy as np
import pytest
from scoring.scored_entities import declared, run

from onefold.scoring import compare_pairs, profile
from onefold.scoring.fit import _never_rising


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
        ("category", "red", "rod", "different"),
        ("company_name", "North Star Dental", "Dental North Star", "90% alike"),
        ("company_name", "Fernhill Capital Fund 2", "Fernhill Capital Fund 3", "90% alike, numbers different"),
        ("text", "Fernhill Capital Fund 2", "Fernhill Capital Fund 3", "different, numbers different"),
    ],
)
def test_evidence(kind, one, other, evidence):
    entity = declared({"value": kind})
    result = run(entity, [("a:1", one), ("a:2", other)])
    assert compare_pairs(profile(result.keys, entity), result.model, [0], [1])["value_evidence"].to_pylist() == [
        evidence
    ]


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
        assert _never_rising(counts) == pytest.approx(isotonic_regression(counts, increasing=False).x)
