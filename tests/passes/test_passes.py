import random

import numpy as np
import plain_passes as reference
import pyarrow as pa
import pytest
from entities import make_keys
from pydantic import ValidationError
from similarity.texts import ALPHABETS, near_texts

from onefold.clustering.constraints import Claims, Constraints, Refusal
from onefold.clustering.groups import Groups
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.graphs import components
from onefold.passes import compare
from onefold.passes.implied import crossings, warnings
from onefold.passes.run import run_passes

FIELDS = ("name", "street", "zip", "city")
ALGORITHMS = pytest.mark.parametrize("algorithm", ["vsr", "swoosh"])


def entity_of(algorithm="vsr", **options):
    passes = {"algorithm": algorithm, "blocks": [["zip"]], "compare": {"name": {}}, "threshold": 0.7} | options
    return Entity(fields={field: {} for field in FIELDS}, sources={"a": {"ref": "a", "id": "id"}}, passes=passes)


def keys_of(records):
    columns = {field: pa.array([record.get(field) for record in records], pa.string()) for field in FIELDS}
    return pa.table(columns | {f"_typed_{field}": column for field, column in columns.items()})


def named(*names):
    return keys_of([{"name": name, "zip": "1040"} for name in names])


def run(keys, entity, claims=(), same=()):
    groups = Groups(len(keys), Constraints(claims))
    groups.force(*np.array(same, dtype=int).reshape(-1, 2).T)
    return run_passes(groups, keys, entity), groups.labels.tolist()


def apart(kind, *records):
    return Claims(kind, np.array(records), np.arange(len(records)), np.zeros(len(records), dtype=int))


def random_case(seed, algorithm):
    rng = random.Random(seed)
    names, streets = (near_texts(rng, ALPHABETS["latin"], 60, stems=9, longest=12) for _ in range(2))
    pools = {"name": names + [name.upper() for name in names], "street": streets, "zip": "123456", "city": "aAbcd"}
    records = [{f: rng.choice(pool) if rng.random() < 0.9 else None for f, pool in pools.items()} for _ in range(90)]
    comparisons = {
        field: {
            "measure": rng.choice(list(reference.MEASURES)),
            "weight": rng.randint(1, 3),
            "threshold": rng.choice([0, 0, 0.5]),
            "blanks": rng.choice(["match_nothing", "match_nothing", "match_blanks", "match_all"]),
        }
        for field in ["name", "street"][: rng.randint(1, 2)]
    }
    options = {"threshold": rng.choice([0.6, 0.75, 0.8]), "blank_blocks": rng.random() < 0.5}
    blocks = rng.sample([["zip"], ["city"], ["zip", "city"]], rng.randint(1, 3))
    return records, entity_of(algorithm, blocks=blocks, compare=comparisons, **options)


@ALGORITHMS
@pytest.mark.parametrize("seed", range(40))
def test_passes_equal_the_plain_reference(algorithm, seed, monkeypatch):
    monkeypatch.setattr(compare, "STRIP", 3 if seed % 2 else 512)
    records, entity = random_case(seed, algorithm)
    outcome, labels = run(keys_of(records), entity)
    groups, scores = getattr(reference, algorithm)(records, entity.passes)
    assert outcome.score.tolist() == pytest.approx(scores)
    assert np.flatnonzero(outcome.is_master).tolist() == sorted(group[0] for group in groups)
    for group in groups:
        assert {labels[record] for record in group} == {min(group)}
        assert outcome.quality[group].tolist() == pytest.approx([min(scores[r] for r in group)] * len(group))
    left, right = outcome.links["left_key"].to_numpy(), outcome.links["right_key"].to_numpy()
    assert (left < right).all()
    assert len(left) == len(records) - len(groups)
    assert components(len(records), left, right).tolist() == labels


@ALGORITHMS
@pytest.mark.parametrize("seed", range(10))
def test_no_group_breaks_a_constraint(algorithm, seed):
    records, entity = random_case(seed, algorithm)
    tax = Claims(Refusal.UNIQUE, np.arange(0, 90, 3), np.arange(30) % 4, np.zeros(4, dtype=int))
    claims = [tax, apart(Refusal.DUPLICATE_FREE, *range(25)), apart(Refusal.OVERRIDE, 40, 41)]
    outcome, labels = run(keys_of(records), entity, claims)
    holdings = Constraints(claims).held_by(np.array(labels))
    assert holdings.counts.max() == 1
    assert outcome.is_master.sum() == len(set(labels))
    for link in outcome.links.to_pylist():
        ends = [np.array([labels[link[side]]]) for side in ("left_key", "right_key")]
        assert (ends[0] == ends[1]) == (link["refusal"] == Refusal.NONE)
        if link["refusal"] > Refusal.TIE:
            assert holdings.refusals(*ends)[0] >= link["refusal"]


@ALGORITHMS
def test_a_refused_record_goes_on_to_the_next_match(algorithm):
    claims = [apart(Refusal.OVERRIDE, 0, 2)]
    outcome, labels = run(named("marsh", "parse", "marse"), entity_of(algorithm), claims)
    assert labels == [0, 1, 1]
    assert outcome.links["refusal"].to_pylist() == [Refusal.OVERRIDE, Refusal.NONE]


@ALGORITHMS
def test_a_tie_between_records_that_cannot_merge_joins_neither(algorithm):
    outcome, labels = run(named("Alder", "Alder", "Alder"), entity_of(algorithm), [apart(Refusal.DUPLICATE_FREE, 0, 1)])
    assert labels == [0, 1, 2]
    assert outcome.links["refusal"].to_pylist() == [Refusal.DUPLICATE_FREE, Refusal.TIE, Refusal.TIE]


@ALGORITHMS
def test_overrides_add_to_what_the_passes_find(algorithm):
    keys = named("Alder", "Alden", "Alder", "Alder", "Quillon", "Quillon")
    outcome, labels = run(keys, entity_of(algorithm), same=[(0, 1), (2, 3), (3, 4)])
    assert labels == [0] * 6
    assert outcome.is_master.tolist() == [True] + [False] * 5
    assert outcome.quality.tolist() == [1] * 6


def test_a_merged_record_matches_on_values_of_different_members():
    rows = [("aaaa", "wwww"), ("aaaa", "wwxx"), ("aabb", "wwww"), ("aabb", "wwxx")]
    keys = keys_of([{"name": name, "street": street, "zip": "1"} for name, street in rows])
    outcome, labels = run(keys, entity_of("swoosh", compare={"name": {}, "street": {}}))
    assert labels == [0] * 4
    assert outcome.score.tolist() == [1, 0.75, 0.75, 1]


@ALGORITHMS
def test_a_score_exactly_at_the_threshold_matches(algorithm):
    outcome, labels = run(named("a" * 100, "a" * 93), entity_of(algorithm, threshold=0.93))
    assert (labels, outcome.quality.tolist()) == ([0, 0], [0.93, 0.93])


def test_values_are_compared_as_typed_unless_they_are_no_evidence():
    names = ["John Doe", "JOHN DOE", "John-Doe", "N/A", "N/A", "Straße", "STRASSE"]
    entity = entity_of(threshold=1)
    entity.fields["name"] = entity.fields["name"].model_copy(update={"type": "full_name"})
    keys = named(*names)
    records = keys.select(FIELDS).append_column("source_rank", pa.array([0] * len(names)))
    keys = keys.set_column(0, "name", make_keys(records, entity)["name"])
    assert run(keys, entity)[1] == [0, 0, 2, 3, 4, 5, 5]


def test_soundex_compares_names_without_latin_letters_exactly():
    assert run(named("さとう", "すずき", "さとう"), entity_of(compare={"name": "soundex"}))[1] == [0, 1, 0]


@ALGORITHMS
@pytest.mark.parametrize("count", [0, 1])
def test_too_few_records_to_compare(algorithm, count):
    keys, entity = named(*["Alder"] * count), entity_of(algorithm, blocks=["zip", "city"])
    outcome, _ = run(keys, entity)
    assert (len(outcome.links), outcome.is_master.tolist(), warnings(crossings(keys, entity), entity)) == (
        0,
        [True] * count,
        [],
    )


def test_an_oversized_block_is_refused_by_its_key():
    keys = keys_of([{"name": "Alder", "zip": str(n), "city": "Leeds"} for n in range(5001)])
    with pytest.raises(OnefoldError, match=r"\[city\] has a block of 5,001 records, where city is 'Leeds'"):
        run(keys, entity_of(blocks=["zip", "city"]))
    with pytest.raises(OnefoldError, match=r"street is blank.*blank_blocks: false"):
        run(keys, entity_of(blocks=["street"], blank_blocks=True))


@pytest.mark.parametrize(
    ("blocks", "idle"),
    [
        (["city", "zip"], ["pass 2 [zip] implies that of pass 1 [city]"]),
        (["zip", "city"], ["pass 1 [zip] implies that of pass 2 [city]"]),
        (["street", ["city", "street"]], ["pass 2 [city, street] implies that of pass 1 [street]"]),
        (["city", "city"], ["pass 2 [city] implies that of pass 1 [city]"]),
        (["city", "street"], []),
    ],
)
def test_implied_keys_are_warned_of(blocks, idle):
    rows = [("1", "Leeds", "Mill"), ("1", "Leeds", "Dock"), ("2", "Leeds", "Mill"), ("3", "York", "Mill")]
    keys = keys_of([dict(zip(("zip", "city", "street"), row, strict=True)) for row in rows])
    entity = entity_of(blocks=blocks)
    found = warnings(crossings(keys, entity), entity)
    assert len(found) == len(idle)
    assert all(text in warning for text, warning in zip(idle, found, strict=True))


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"confident": 0.5}, "below `threshold`"),
        ({"compare": {"name": {"weight": 0}}}, "every `weight` is 0"),
        ({"blocks": [["zipp"]]}, "Did you mean 'zip'"),
        ({"threshold": 85}, "less than or equal to 1"),
    ],
)
def test_bad_declarations(options, fault):
    with pytest.raises(ValidationError, match=fault):
        entity_of(**options)
