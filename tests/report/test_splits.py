"""Splits against the build's own groups, on any links and in any order."""

from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from onefold.clustering.constraints import Claims, Constraints, Refusal
from onefold.clustering.groups import Groups
from onefold.stewardship.splits import plan_split

COUNT = 7
NAMES = [f"s:{number}" for number in range(COUNT)]


def entities(links, overrides):
    pairs = {
        word: np.array([[NAMES.index(n) for n in o[:2]] for o in overrides if o.decision == word], int).reshape(-1, 2)
        for word in ("same", "different")
    }
    ends = np.arange(pairs["different"].size)
    groups = Groups(COUNT, Constraints([Claims(Refusal.OVERRIDE, pairs["different"].ravel(), ends, ends // 2)]))
    groups.force(*pairs["same"].T)
    assert (np.diff(groups.labels[pairs["different"]]) != 0).all(), "the overrides contradict each other"
    groups.link(*np.array(links).T)
    return {frozenset(NAMES[n] for n in np.flatnonzero(groups.labels == label)) for label in groups.labels}


@given(st.data())
@settings(max_examples=60, deadline=None)
def test_each_split_takes_out_exactly_the_picked_records(data):
    links = [(data.draw(st.integers(0, number - 1)), number) for number in range(1, COUNT)]
    links += data.draw(st.lists(st.sampled_from(list(combinations(range(COUNT), 2)))))
    expected, overrides, members = {frozenset(NAMES)}, set(), NAMES
    while divisible := sorted(sorted(part) for part in expected if len(part) > 1):
        part = data.draw(st.sampled_from(divisible))
        picked = sorted(data.draw(st.sets(st.sampled_from(part), min_size=1, max_size=len(part) - 1)))
        # Without a build in between, the page still lists the records that were split off.
        if data.draw(st.booleans()) or not set(part) <= set(members):
            members = part
        rows = [
            {"left_source": "s", "left_record_id": one, "right_source": "s", "right_record_id": other, "score": 1}
            for one, other in links
            if {NAMES[one], NAMES[other]} <= set(members)
        ]
        split = plan_split(picked, [name for name in members if name not in picked], rows, [], overrides, overrides)
        overrides = overrides - set(split.removed) | set(split.wanted)
        expected = expected - {frozenset(part)} | {frozenset(picked), frozenset(part).difference(picked)}
        assert entities(links, overrides) == expected
