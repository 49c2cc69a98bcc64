"""The claims of `parent`, against a walk up from each record."""

import numpy as np
import pytest

from onefold.clustering.constraints import Constraints, Refusal
from onefold.clustering.groups import Groups
from onefold.clustering.hierarchy import are_in_line, parent_claims
from onefold.graphs import components


def ancestors(parent, record):
    found = set()
    while (record := parent[record]) >= 0 and record not in found:
        found.add(record)
    return found


def random_parents(random, count):
    """Bushy or deep trees, with circles for some seeds."""
    order, parent, reach = random.permutation(count), np.full(count, -1), random.choice([1, 3, count])
    for place in range(1, count):
        if random.random() < 0.9:
            parent[order[place]] = order[random.integers(max(0, place - reach), place)]
    for record in random.integers(0, count, random.choice([0, 5])):
        parent[record] = (record + random.integers(1, count)) % count
    return parent


@pytest.mark.parametrize("seed", range(60))
def test_groups_conflict_exactly_if_one_holds_an_ancestor_of_the_other(seed):
    random, count = np.random.default_rng(seed), 50
    parent = random_parents(random, count)
    labels = components(count, *random.integers(0, count, (2, random.choice([0, 12]))))
    expected = {(labels[low], labels[high]) for low in range(count) for high in ancestors(parent, low)}
    left, right = np.nonzero(labels[:, None] != labels)
    pairs = zip(labels[left], labels[right], strict=True)
    assert are_in_line(parent, labels, left, right).tolist() == [p in expected or p[::-1] in expected for p in pairs]


COUNT = 200_000
RECORDS = np.arange(COUNT)
SHAPES = {
    "chain": RECORDS - 1,
    "circle": (RECORDS - 1) % COUNT,
    "star": np.minimum(RECORDS - 1, 0),
    "couples": np.where(RECORDS % 2, RECORDS - 1, -1),
    "broom": np.where((RECORDS < COUNT // 2) | (RECORDS % 2), RECORDS - 1, COUNT // 2 - 1),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_claims_are_few_whatever_the_shape(shape):
    parent = SHAPES[shape]
    claims = parent_claims(parent, RECORDS)
    assert len(claims.records) < 2 * COUNT * np.log2(COUNT)
    children = np.flatnonzero(parent >= 0)
    assert (Groups(COUNT, Constraints([claims])).link(parent[children], children) == Refusal.PARENT).all()
