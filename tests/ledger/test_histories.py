import random

import pyarrow.compute as pc
import pytest
from nights import Nights


def histories(seed):
    """Records come, go and move, and groups merge and split."""
    chance = random.Random(seed)
    label = {f"r{number:02}": chance.randrange(10) for number in range(24)}
    absent = set(chance.sample(sorted(label), 10))
    for night in range(14):
        for _ in range(chance.randrange(4)):
            record, other = chance.sample(sorted(label), 2)
            one, two = label[record], label[other]
            match chance.choice(["toggle", "toggle", "move", "merge", "split"]):
                case "toggle":
                    absent ^= {record}
                case "move":
                    label[record] = two
                case "merge":
                    label = {r: two if held == one else held for r, held in label.items()}
                case "split":
                    label = {r: (night, one) if h == one and chance.random() < 0.5 else h for r, h in label.items()}
        groups = {}
        for record in sorted(label.keys() - absent):
            groups.setdefault(label[record], []).append(record)
        yield list(groups.values())


@pytest.mark.parametrize("seed", range(25))
def test_ids_stay_with_their_entities(seed):
    nights = Nights()
    ever_held, previous = {}, {}
    for groups in histories(seed):
        was = nights.live_ids()
        ids = nights.run(*groups)
        assert len(set(ids)) == len(groups)
        for entity_id, group in zip(ids, groups, strict=True):
            # An id goes only to a group with a record that has held it.
            assert entity_id not in ever_held or ever_held[entity_id] & set(group)
            # A group that has not changed keeps its id, unless records return to claim it.
            if (old := previous.get(frozenset(group))) and old != entity_id:
                assert any(was.get(r) == old and r not in group for others in groups for r in others)
        for record, entity_id in nights.live_ids().items():
            ever_held.setdefault(entity_id, set()).add(record)
        previous = {frozenset(group): entity_id for entity_id, group in zip(ids, groups, strict=True)}

        redirects = nights.redirects()
        for entity_id in ever_held:
            target = redirects.get(entity_id, entity_id)
            assert redirects.get(target, target) == target
            assert entity_id not in ids or target == entity_id

        assert nights.run(*groups) == ids
        assert set(nights.added["kind"].to_pylist()) == {"source", "run"}


@pytest.mark.parametrize("seed", range(3))
def test_parts_store_the_same_rows(seed):
    whole, in_parts = Nights(), Nights(partition_records=4)
    for night, groups in enumerate(histories(seed)):
        erasures = [("s", "r03")] if night > 8 else []
        for nights in (whole, in_parts):
            nights.run(*groups, erasures=erasures)
        one, other = (sorted(map(str, n.added.drop_columns("built_at").to_pylist())) for n in (whole, in_parts))
        assert one == other


def test_a_run_without_its_run_row_counts_for_nothing():
    nights = Nights()
    first = nights.run("a b", "c")
    nights.run("a", "b c d")
    nights.ledger = nights.ledger.filter((pc.field("kind") != "run") | (pc.field("run_number") == 1))
    nights.run("a b", "c")
    assert nights.added["kind"].to_pylist() == ["source", "run"]
    assert set(nights.added["run_number"].to_pylist()) == {3}
    assert nights.run("a b", "c") == first
