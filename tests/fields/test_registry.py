"""A field type is one entry of the registry."""

import pyarrow.compute as pc
import pytest
from entities import entity_of
from scoring.scored_entities import run

from onefold.declaration.field import Field
from onefold.fields.batch import Cleansed
from onefold.fields.registry import FIELD_TYPES, FieldType
from onefold.scoring.levels import SCALES
from onefold.scoring.priors import PRIORS


@pytest.mark.parametrize("entry", FIELD_TYPES.values(), ids=FIELD_TYPES)
def test_an_entry_names_only_what_exists(entry):
    assert {entry.compared_as, *entry.parts} - {None} <= set(PRIORS)
    if entry.leeway:
        assert set(entry.leeway.levels) <= {level.name for level in SCALES[entry.leeway.scale].levels}


def test_one_new_entry_is_cleansed_and_scored(monkeypatch):
    plate = FieldType(lambda batch: Cleansed(pc.replace_substring_regex(batch.folded, r"\W", "")), "identifier")
    monkeypatch.setitem(FIELD_TYPES, "plate", plate)
    entity = entity_of({"owner": {"type": "full_name"}}, {"a": {}}, scoring=True)
    entity.fields["plate"] = Field.model_construct(type="plate")
    rows = [("a:1", "Una Birch", "KT-19 VXR"), ("a:2", "U Birch", "kt19vxr"), ("a:3", "Ivo Marsh", "unknown")]
    result = run(entity, rows)
    assert result.keys["plate"].to_pylist() == ["kt19vxr", "kt19vxr", None]
    assert result.pairs["plate_evidence"].to_pylist() == ["same"]
    assert result.clusters.tolist() == [0, 0, 2]
