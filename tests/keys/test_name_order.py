"""Each source's order of names is learned, and turned only on clear evidence."""

import random
import re

import duckdb
import pyarrow as pa
import pytest
from entities import make_keys
from keys.keyed import entity_of, keys_of, outcomes

from benchmarks.generate import SOURCES, family_name_first
from onefold.declaration.field import Field
from onefold.engines.duckdb import DuckDB
from onefold.fields.nicknames import known_given_names
from onefold.keys.cleanse import clean_values
from onefold.keys.conventions import MOST_FINDINGS, decide, merge, survey
from onefold.pipeline.partitions import partitions_for

NAME = {"name": {"type": "full_name"}}
PARTS = NAME | {"first": {"type": "given_name"}, "last": {"type": "family_name"}}
KNOWN = sorted(name.title() for name in known_given_names() if re.fullmatch("[a-i][a-z]{5,}", name))


def people(count=200, seed=1, known=False):
    """Given, middle and family names from the same made-up stock, or with given names that the library knows."""
    stock, dice = random.Random(0), random.Random(seed)
    words = ["Q" + "".join(stock.choices("bcfghkmnpstwz", k=6)) for _ in range(500)]
    given = KNOWN if known else words[:100]
    return [(dice.choice(given), dice.choice(given), dice.choice(words[100:])) for _ in range(count)]


def written(layout, some):
    return [layout.format(g=given, m=middle, f=family, F=family.upper(), i=given[0]) for given, middle, family in some]


def records_of(*sources):
    ranks = [rank for rank, names in enumerate(sources) for _ in names]
    return pa.table({"source_rank": pa.array(ranks, pa.int32()), "name": [name for names in sources for name in names]})


def turned(*sources, declared=None):
    entity = entity_of({"name": {"type": "full_name", "format": declared}})
    return [bool(layout) for layout in decide(survey(records_of(*sources), entity), entity)["name"]][: len(sources)]


@pytest.mark.parametrize(
    ("typed", "key"),
    {
        "Kovács János": "janos kovacs", "SMITH JOHN A JR": "john a smith jr", "Smith Jr John A": "john a smith jr",
        "Rossi Maria Luisa": "maria luisa rossi", "Nguyen Van Hung": "hung van nguyen", "Le Thi Mai": "mai thi le",
        "Le Van Hung": "hung van le", "van der Berg Jan": "jan vanderberg", "Berg Jan van der": "jan vanderberg",
        "Berg van der Jan": "jan vanderberg", "De Rossi Maria": "maria derossi", "Le Minh": "minh le",
        "de la Cruz Maria": "maria delacruz", "Silva dos Santos Ana": "ana silva dossantos",
        "Dr. Kovacs Janos": "janos kovacs", "Smith Mr John": "john smith", "SMITH JOHN MR": "john smith",
        "Mrs Marsh": "mrs marsh", "Marsh Jr": "marsh jr", "Marsh-Dunn Ivo": "ivo marsh dunn",
        "O'Brien Pat": "pat obrien", "Marsh, Ivo": "ivo marsh", "Marsh Ivo, PhD": "ivo marsh", "Cher": "cher",
        "Анна Петрова": "анна петрова", "山田 太郎": "山田太郎", "Current Resident": "*placeholder*",
        "Test User": "*placeholder*", "N/A": "*placeholder*",
    }.items(),
)  # fmt: skip
def test_a_declared_order(typed, key):
    assert outcomes({"type": "full_name", "format": "family_first"}, [typed]) == [key]
    assert key.startswith("*") or outcomes({"type": "full_name"}, [key]) == [key]


@pytest.mark.parametrize("layout", ["{F} {g}", "{f} {g} {i}", "{f} {i}.", "{f} Mr {g}"])
def test_the_shape_of_names_is_evidence(layout):
    assert turned(written(layout, people())) == [True]


def test_known_given_names_are_evidence():
    some = people(known=True)
    assert turned(written("{f} {g}", some)) == [True]
    assert turned(written("{g} {f}", some)) == turned(written("{g} Q.", some)) == [False]


def test_other_people_with_a_comma_or_a_declared_order_are_evidence():
    backwards = written("{f} {g}", people())
    assert turned(backwards, written("{f}, {g}", people(seed=2))) == [True, False]
    assert turned(backwards, written("{g} {f}", people(seed=2)), declared={"web": "given_first"}) == [True, False]
    assert turned(written("{f} {g}", people(known=True)), declared="given_first") == [False]


def test_names_in_parts_are_evidence_and_are_derived_in_order():
    some, nothing = people(), [None] * 200
    given, _, family = map(list, zip(*some, strict=True))
    keys = keys_of(
        PARTS,
        source_rank=[0] * 200 + [1] * 200,
        name=written("{f} {g}", some) + nothing,
        first=nothing + given,
        last=nothing + family,
    )
    assert all(keys[name][:200] == keys[name][200:] for name in PARTS)


def test_of_two_opposite_sources_the_later_is_turned_whatever_their_sizes():
    for one, other in ((100, 900), (900, 100)):
        assert turned(written("{f} {g}", people(one)), written("{g} {f}", people(other, seed=2))) == [False, True]


@pytest.mark.parametrize(
    ("forwards", "backwards"),
    [("{g} {m} {f}", "{f} {g} {m}"), ("{g} {m} {f}", "{f} {m} {g}"), ("{g} {f} X{f}", "{f} X{f} {g}")],
)
def test_the_place_of_a_third_word_is_learned(forwards, backwards):
    some = people(known=True)
    keys = make_keys(records_of(written(backwards, some), written(forwards, some)), entity_of(NAME))["name"]
    assert keys[:200].to_pylist() == keys[200:].to_pylist() == [name.lower() for name in written(forwards, some)]


def test_unclear_sources_stay():
    some = people(known=True)
    forwards, backwards = written("{g} {f}", some), written("{f} {g}", some)
    assert turned(backwards[:140] + forwards[140:], forwards) == [False, False]
    assert turned(backwards[:5] * 50, forwards) == [False, False]
    assert turned(written("{f} {g}", people())) == [False]
    assert turned(written("{g} Kim", people()) + written("{g} Lee", people())) == [False]


def test_the_blocklist_may_have_either_order():
    fields = {"name": {"type": "full_name", "format": "family_first"}}
    keys = keys_of(fields, [("name", "Ivo Marsh"), ("name", "Birch Una")], name=["Marsh Ivo", "Birch Una", "Elm Jo"])
    assert keys["name"] == [None, None, "jo elm"]


def test_a_lookup_follows_only_a_declared_order():
    names = pa.array(written("{f} {g}", people(known=True)))
    assert clean_values(names, Field(type="full_name")).to_pylist() == [name.lower() for name in names.to_pylist()]
    assert clean_values(pa.array(["Wang Wei"]), Field(type="full_name", format="family_first"))[0].as_py() == "wei wang"


def test_the_survey_is_bounded_and_the_same_in_any_partitions():
    table, entity = family_name_first(12_000, seed=1), entity_of(NAME)
    ranks = pa.array([SOURCES.index(source) for source in table["source"].to_pylist()], pa.int32())
    records = pa.table({"source_rank": ranks, "name": table["name"]})
    whole = survey(records, entity)
    shuffled = records.take(random.Random(1).sample(range(len(records)), len(records)))
    merged = merge(survey(shuffled.slice(start, 5000), entity) for start in range(0, len(records), 5000))
    engine = DuckDB(duckdb.connect())
    engine.partition_records = 5000
    summed = partitions_for(engine, len(shuffled)).surveyed(
        lambda rows: survey(rows, entity), engine.sql("from t", t=shuffled)
    )
    for place, findings in whole.items():
        assert sorted(findings) == sorted(merged[place])[:MOST_FINDINGS] == sorted(summed[place])
    assert decide(whole, entity) == decide(merged, entity) == {"name": ["family_middle_given", "", ""]}
