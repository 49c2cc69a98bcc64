import random
from itertools import product

import jellyfish
import pyarrow as pa
import pytest
from rapidfuzz import distance
from similarity.texts import ALPHABETS, near_texts

from onefold.declaration.entity import Entity
from onefold.rules.similar import similar_links


def links(records, members, similar, max_shared=50, first_duplicate=None):
    fields = {"key": {}, "first": {"type": "given_name"}, "last": {"type": "family_name"}, "alias": {}}
    rule = {"name": "close", "same": "key", "similar": similar, "max_shared": max_shared}
    entity = Entity(fields=fields, sources={"a": {"ref": "a", "id": "id"}}, rules=[rule], scoring=False)
    schema = pa.schema({"first": pa.string(), "last": pa.string(), "alias": pa.list_(pa.string())})
    keys = pa.Table.from_pylist(records, schema)
    keys = keys.append_column("first_duplicate_key", pa.array(first_duplicate or range(len(records)), pa.int64()))
    table = pa.table([[m[0] for m in members], [m[1] for m in members]], schema=MEMBERS)
    pairs, ignored = similar_links(table, keys, entity, entity.rules[0])
    return list(zip(*pairs.to_pydict().values(), strict=True)), ignored.tolist()


MEMBERS = pa.schema({"block_key": pa.int64(), "record_key": pa.int64()})
CHECKS = {
    "levenshtein": lambda a, b, bound: distance.Levenshtein.distance(a, b) <= bound,
    "damerau": lambda a, b, bound: distance.DamerauLevenshtein.distance(a, b) <= bound,
    "jaro_winkler": lambda a, b, bound: distance.JaroWinkler.similarity(a, b) >= bound - 1e-9,
    "soundex": lambda a, b, _: jellyfish.soundex(a) == jellyfish.soundex(b),
}


def reference(records, members, similar, max_shared, first_duplicate):
    def values(value):
        return [value] if isinstance(value, str) else value or []

    def close(one, other):
        return all(
            any(
                all(CHECKS[measure](a, b, bound) for measure, bound in bounds.items())
                for a, b in product(values(one[field]), values(other[field]))
            )
            for field, bounds in similar.items()
        )

    def swapped(record):
        return record | {"first": record["last"], "last": record["first"]}

    def passes(one, other):
        may_swap = {"first", "last"} <= set(similar)
        return close(one, other) or (may_swap and (close(swapped(one), other) or close(one, swapped(other))))

    pairs, ignored = set(), set()
    for block in {block for block, _ in members}:
        held = [record for own, record in members if own == block]
        partners = {a: [b for b in held if passes(records[a], records[b])] for a in held}
        crowded = {a for a in held if len({first_duplicate[b] for b in partners[a]}) > max_shared}
        pairs |= {(a, b) for a in held for b in partners[a] if a <= b and not {a, b} & crowded}
        ignored |= crowded
    return sorted(pairs), sorted(ignored)


@pytest.mark.parametrize("max_shared", [3, 50])
@pytest.mark.parametrize(
    "similar",
    [
        {"last": {"damerau": 1}},
        {"last": {"soundex": True}},
        {"alias": {"levenshtein": 2, "jaro_winkler": 0.9}},
        {"first": {"levenshtein": 2}, "last": {"levenshtein": 2}},
        {"first": {"jaro_winkler": 0.8}, "last": {"soundex": True, "levenshtein": 3}},
        {"alias": {"damerau": 2}, "last": {"jaro_winkler": 0.7}},
    ],
)
def test_links_equal_a_plain_reference(similar, max_shared):
    rng = random.Random(str(similar))
    names = near_texts(rng, ALPHABETS["latin"], 70, stems=5, longest=9)
    originals = [
        {"first": rng.choice([*names, None]), "last": rng.choice(names), "alias": rng.sample(names, rng.randrange(3))}
        for _ in range(130)
    ]
    records = originals + rng.choices(originals, k=40)
    first_duplicate = [records.index(record) for record in records]
    members = [(-7, key) for key in range(120)] + [(rng.randrange(30) << 40, key) for key in range(len(records))]
    rng.shuffle(members)
    wanted = reference(records, members, similar, max_shared, first_duplicate)
    assert any(left != right for left, right in wanted[0])
    assert links(records, members, similar, max_shared, first_duplicate) == wanted


def test_swapped_names_pass():
    records = [{"first": "ivo", "last": "marsh"}, {"first": "marsk", "last": "ivo"}, {"first": "ivo", "last": None}]
    similar = {"first": {"levenshtein": 1}, "last": {"levenshtein": 1}}
    assert links(records, [(0, 0), (0, 1), (0, 2)], similar) == ([(0, 0), (0, 1), (1, 1)], [])


def test_a_crowd_of_alike_names_is_ignored_and_the_rest_of_its_block_still_links():
    records = [{"last": "quillon"}, {"last": "quilon"}, *({"last": f"guest {n:05}"} for n in range(20_000))]
    pairs, ignored = links(records, [(0, key) for key in range(len(records))], {"last": {"levenshtein": 4}})
    assert pairs == [(0, 0), (0, 1), (1, 1)]
    assert ignored == list(range(2, len(records)))


@pytest.mark.parametrize("records", [[], [{"last": None}]])
def test_nothing_to_compare(records):
    members = [(0, key) for key in range(len(records))]
    assert links(records, members, {"last": {"levenshtein": 1, "soundex": True}}) == ([], [])
