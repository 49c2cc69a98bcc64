"""Accuracy under default settings where many distinct entities look alike."""

import pytest
from entities import entity_of
from scoring.scored_entities import precision_and_recall, rows_of, run

from benchmarks.generate import KINDS, SOURCES

# The least pairwise precision and recall.
FLOORS = {
    "people": (0.985, 0.98),
    "colleagues": (0.98, 0.95),
    "chains": (0.95, 0.9),
    "funds": (0.98, 0.8),
    "flats": (0.98, 0.95),
    "family_name_first": (0.98, 0.95),
    "products": (0.98, 0.9),
}


@pytest.mark.parametrize("name", FLOORS)
def test_look_alikes_stay_apart_and_duplicates_meet(name):
    generate, types, kind = KINDS[name]
    records = generate(3000, seed=31)
    fields = {field: {"type": type_name} for field, type_name in types.items()}
    entity = entity_of(fields, {source: {} for source in SOURCES}, kind=kind, scoring=True)
    precision, recall = precision_and_recall(records, run(entity, rows_of(records, entity)))
    least_precision, least_recall = FLOORS[name]
    assert precision >= least_precision and recall >= least_recall, f"precision {precision:.3f}, recall {recall:.3f}"
