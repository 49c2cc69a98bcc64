"""A `different` decision splits an entity, and the other records take sides."""

from itertools import permutations, product

import numpy as np
import pytest
from entities import entity_of
from pipeline.stages import assert_same, run_stages
from pipeline.test_parents import groups_of, queue_of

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


def run(way, rows, *different, types=TYPES, **options):
    fields = {name: {"type": kind} for name, kind in types.items()}
    entity = entity_of(fields, {"a": {}, "b": {}}, kind="company", **WAYS[way])
    overrides = [(*pair.replace(":", " ").split(), "different") for pair in different]
    rows = [(*row, *[None] * (len(types) + 1 - len(row))) for row in rows]
    return run_stages(entity, rows, overrides=overrides, rule_links=SAME_DOMAIN if entity.rules else None, **options)


@pytest.mark.parametrize("way", WAYS)
def test_the_rest_follow_their_like_though_their_own_source_shares_more(way):
    home = "atlasgate.com", "14 Kestwick Road", "212 604 1827"
    rows = [("a:1", "Atlasgate Health", home[0]), ("a:2", "Atlasgate Health Group", home[0])]
    rows += [("b:1", "Atlasgate Health Inc", *home), ("b:2", "Atlasgate Health Group Inc", *home)]
    assert groups_of(run(way, rows)) == ["a:1 a:2 b:1 b:2"]
    assert groups_of(run(way, rows, "a:1 a:2")) == ["a:1 b:1", "a:2 b:2"]


@pytest.mark.parametrize("way", WAYS)
def test_two_splits_leave_three_sites(way):
    assert len(groups_of(run(way, SITES))) == 1
    for first, second, third in list(permutations("123"))[::2]:
        for source in "ab":
            found = run(way, SITES, f"a:{first} a:{second}", f"{source}:{first} a:{third}")
            assert groups_of(found) == ["a:1 b:1", "a:2 b:2", "a:3 b:3"]


@pytest.mark.parametrize("way", WAYS)
def test_a_decision_between_every_two_records_leaves_two_sides(way):
    different = [f"{one}:1 {other}:2" for one, other in product("ab", "ab")]
    rows = [row for row in SITES if not row[0].endswith("3")]
    assert groups_of(run(way, rows, *different)) == ["a:1 b:1", "a:2 b:2"]


@pytest.mark.parametrize("way", WAYS)
def test_a_record_that_is_as_like_both_sides_goes_to_review(way):
    rows = [*SITES[:2], ("b:9", "Atlasgate Health", "atlasgate.com")]
    found = run(way, rows, "a:1 a:2")
    assert groups_of(found) == ["a:1", "a:2", "b:9"]
    assert queue_of(found) == [("a:1", "b:9", "tie"), ("a:2", "b:9", "tie")]


def test_without_scoring_a_nickname_or_a_legal_form_tells_the_side():
    types = {"name": "given_name", "domain": "domain"}
    rows = [(f"a:{n}", name, "dunn.io") for n, name in enumerate(["Robert", "Margaret", "Bob", "Peggy", "Bob"])]
    assert groups_of(run("rule", rows, "a:0 a:1", types=types)) == ["a:0 a:2 a:4", "a:1 a:3"]
    rows = [(f"{source}:{form}", f"Atlasgate {form}", "atlasgate.com") for source in "ab" for form in ("Inc", "GmbH")]
    assert groups_of(run("rule", rows, "a:Inc a:GmbH")) == ["a:GmbH b:GmbH", "a:Inc b:Inc"]


@pytest.mark.parametrize("way", WAYS)
def test_splits_are_the_same_in_any_order_or_partitions(way):
    random, rows, different = np.random.default_rng(5), [], []
    for start, brand in enumerate(["Atlasgate", "Kestwick", "Quillon", "Marrowby", "Fenhollow", "Ostrava"]):
        for number in range(8):
            name = brand + random.choice(["", " Health", " Helth", " Group"])
            street = random.choice([f"{start}4 Dock Road", f"9{start} Elm Street", None])
            rows.append((f"a:{10 * start + number}", name, f"{brand}.com", street))
        pairs = (10 * start + random.choice(8, 2, replace=False) for _ in range(start % 3 + 1))
        different += [f"a:{one} a:{other}" for one, other in pairs]
    whole = run(way, rows, *different)
    assert not any(set(pair.split()) <= set(group.split()) for pair in different for group in groups_of(whole))
    assert_same(run(way, rows[::-1], *different[::-1], partition_records=15), whole)
