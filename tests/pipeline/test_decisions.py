"""A `different` decision splits an entity, and a `same` joins two."""

from itertools import product

import duckdb
import numpy as np
import pytest
from entities import entity_of, keys_of, side_table
from pipeline.stages import assert_same, run_stages
from pipeline.test_parents import groups_of, queue_of

from onefold.clustering.overrides import read_decisions
from onefold.clustering.score_links import Scored
from onefold.engines import plain
from onefold.pipeline.resolve import resolve
from onefold.plan.combinations import expand_rules
from onefold.scoring import Whole, learn

TYPES = {"name": "company_name", "domain": "domain", "street": "address", "phone": "phone"}
DOMAIN = {"name": "domain", "same": ["domain"]}
WAYS = {"rule": {"rules": [DOMAIN]}, "both": {"rules": [DOMAIN], "scoring": True}, "scoring": {"scoring": True}}
SAME_DOMAIN = """
    select 1 as priority, a.record_key as left_key, b.record_key as right_key
    from keys as a inner join keys as b on a.domain = b.domain and b.represented_count > 0
    where a.represented_count > (a.record_key = b.record_key)::int and a.record_key <= b.record_key"""
# One company's three sites, which share all but a street.
SITES = [
    (f"{source}:{site}", "Atlasgate Health", "atlasgate.com", street.replace("Road", road), "212 604 1827")
    for source, road in (("a", "Road"), ("b", "Rd"))
    for site, street in enumerate(["14 Kestwick Road", "907 Marrowby Road", "3356 Fenhollow Road"], 1)
]


def declared(way, rows, decided, types):
    """A decision is two records and, if they are not different, `same`."""
    fields = {name: {"type": kind} for name, kind in types.items()}
    entity = entity_of(fields, {"a": {}, "b": {}}, kind="company", **WAYS[way])
    overrides = [[*pair.replace(":", " ").split(), "different"][:5] for pair in decided]
    return entity, [(*row, *[None] * (len(types) + 1 - len(row))) for row in rows], overrides


def run(way, rows, *decided, **options):
    entity, rows, overrides = declared(way, rows, decided, TYPES)
    return run_stages(entity, rows, overrides=overrides, rule_links=SAME_DOMAIN if entity.rules else None, **options)


def entities(way, rows, *decided, types=TYPES):
    """As `groups_of(run(...))`, and quicker."""
    entity, rows, overrides = declared(way, rows, decided, types)
    keys, scored = keys_of(entity, rows, overrides), None
    decisions = read_decisions(side_table("overrides", overrides), keys, entity)
    if entity.scoring:
        whole = Whole(lambda: keys, entity)
        model = learn(whole, decisions.same, decisions.different)
        scored = Scored(whole.profile, model, whole.scored(model))
    links = duckdb.from_arrow(plain(keys)).query("keys", SAME_DOMAIN).to_arrow_table()
    labels = resolve(keys, entity, expand_rules(entity), links[: len(links) * len(entity.rules)], decisions, scored)[0]
    names = np.array([f"{row['source_name']}:{row['record_id']}" for row in keys.to_pylist()])
    return sorted(" ".join(sorted(names[labels == label])) for label in set(labels))


@pytest.mark.parametrize("way", WAYS)
def test_the_rest_follow_their_like_though_their_own_source_shares_more(way):
    home = "atlasgate.com", "14 Kestwick Road", "212 604 1827"
    rows = [("a:1", "Atlasgate Health", home[0]), ("a:2", "Atlasgate Health Group", home[0])]
    rows += [("b:1", "Atlasgate Health Inc", *home), ("b:2", "Atlasgate Health Group Inc", *home)]
    assert entities(way, rows) == ["a:1 a:2 b:1 b:2"]
    assert entities(way, rows, "a:1 a:2") == ["a:1 b:1", "a:2 b:2"]


@pytest.mark.parametrize("way", WAYS)
def test_two_splits_leave_three_sites(way):
    assert len(entities(way, SITES)) == 1
    for decided in (("a:1 a:2", "a:1 a:3"), ("a:3 a:1", "b:3 a:2")):
        assert entities(way, SITES, *decided) == ["a:1 b:1", "a:2 b:2", "a:3 b:3"]


@pytest.mark.parametrize("way", WAYS)
def test_a_decision_between_every_two_records_leaves_two_sides(way):
    different = [f"{one}:1 {other}:2" for one, other in product("ab", "ab")]
    rows = [row for row in SITES if not row[0].endswith("3")]
    assert entities(way, rows, *different) == ["a:1 b:1", "a:2 b:2"]


@pytest.mark.parametrize("way", ["rule", "scoring"])
def test_a_record_that_is_as_like_both_sides_goes_to_review(way):
    rows = [*SITES[:2], ("b:9", "Atlasgate Health", "atlasgate.com")]
    found = run(way, rows, "a:1 a:2")
    assert groups_of(found) == ["a:1", "a:2", "b:9"]
    assert queue_of(found) == [("a:1", "b:9", "tie"), ("a:2", "b:9", "tie")]


def test_without_scoring_a_nickname_or_a_legal_form_tells_the_side():
    types = {"name": "given_name", "domain": "domain"}
    rows = [(f"a:{n}", name, "dunn.io") for n, name in enumerate(["Robert", "Margaret", "Bob", "Peggy", "Bob"])]
    assert entities("rule", rows, "a:0 a:1", types=types) == ["a:0 a:2 a:4", "a:1 a:3"]
    rows = [(f"{source}:{form}", f"Atlasgate {form}", "atlasgate.com") for source in "ab" for form in ("Inc", "GmbH")]
    assert entities("rule", rows, "a:Inc a:GmbH") == ["a:GmbH b:GmbH", "a:Inc b:Inc"]


@pytest.mark.parametrize("way", ["both", "scoring"])
def test_same_joins_two_entities_that_are_unlike(way):
    rows = [
        (f"a:{firm}{number}", f"{name} {form}", f"{name}.com" if firm == "x" else None, street, phone)
        for firm, name, street, phone in (
            ("x", "Atlasgate", "14 Kestwick Road", "212 604 1827"),
            ("y", "Quillon", "907 Marrowby Road", "415 387 2290"),
        )
        for number, form in enumerate(["Health", "Helth", "Healt", "Heath"])
    ]
    assert len(entities(way, rows)) == 2
    assert len(entities(way, rows, "a:x0 a:y0 same")) == 1


def test_decisions_act_alike_in_any_order_or_partitions():
    random, rows, different = np.random.default_rng(5), [], []
    for start, brand in enumerate(["Atlasgate", "Kestwick", "Quillon", "Marrowby", "Fenhollow", "Ostrava"]):
        for number in range(8):
            name = brand + random.choice(["", " Health", " Helth", " Group"])
            street = random.choice([f"{start}4 Dock Road", f"9{start} Elm Street", None])
            rows.append((f"a:{10 * start + number}", name, f"{brand}.com", street))
        pairs = (10 * start + random.choice(8, 2, replace=False) for _ in range(start % 3 + 1))
        different += [f"a:{one} a:{other}" for one, other in pairs]
    same = ["a:1 a:12 same", "a:23 a:44 same"]
    whole = run("both", rows, *different, *same)
    assert not any(set(pair.split()) <= set(group.split()) for pair in different for group in groups_of(whole))
    assert_same(run("both", rows[::-1], *same, *different[::-1], partition_records=40), whole)
