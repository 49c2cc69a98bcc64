"""What overrides teach the model, and what they must not."""

import numpy as np
import pyarrow.compute as pc
import pytest
from entities import keys_of
from scoring.scored_entities import declared, rows_of

from benchmarks.generate import PEOPLE_FIELDS, SOURCES, people
from onefold.numbering import ENDS
from onefold.scoring import Whole, learn
from onefold.scoring.pairs import NO_PAIRS


class Households:
    def __init__(self):
        records, entity = people(1500, seed=17), declared(PEOPLE_FIELDS, {source: {} for source in SOURCES})
        keys = keys_of(entity, rows_of(records, entity))
        labels = dict(zip(records["record_id"].to_pylist(), records["entity"].to_pylist(), strict=True))
        self.truth = np.unique([labels[name] for name in keys["record_id"].to_pylist()], return_inverse=True)[1]
        self.whole = Whole(lambda: keys, entity)
        self.model = learn(self.whole)
        self.scored = self.whole.scored(self.model)
        self.scored = self.scored.filter(pc.field("left_key") != pc.field("right_key"))
        self.pairs = np.array([self.scored[name].to_numpy() for name in ("left_key", "right_key")])
        self.score = self.scored["score"].to_numpy()

    def taught(self, same=NO_PAIRS, different=NO_PAIRS):
        model = learn(self.whole, np.sort(same, axis=0), np.sort(different, axis=0))
        return model, self.whole.scored(model).filter(pc.field("left_key") != pc.field("right_key"))


@pytest.fixture(scope="module")
def households():
    return Households()


def matches(scored):
    likely = scored.filter(pc.field("score") >= 0.5)
    return set(zip(likely["left_key"].to_pylist(), likely["right_key"].to_pylist(), strict=True))


def test_answers_move_the_undecided_pairs_that_are_like_them(households):
    """The steward takes another birth date for another person, however slight the difference."""
    own, pairs = households, households.pairs
    is_typo = np.array([level == "typo" for level in own.scored["born_on_evidence"].to_pylist()])
    typos, others = np.flatnonzero(is_typo & (own.score > 0.5)), np.flatnonzero(~is_typo & (own.score > 0.5))
    weakest = others[np.argsort(own.score[others])[:30]]
    model, scored = own.taught(pairs[:, weakest], pairs[:, typos[::2]])

    (row,) = (row for row in model.to_pylist() if list(row.values())[:3] == ["taught", "born_on", "typo"])
    assert row["weight"] < -1
    undecided = own.scored.take(typos[1::2]).select([*ENDS, "born_on_weight"])
    after = undecided.join(scored.select([*ENDS, "born_on_weight"]), list(ENDS), right_suffix="_after")
    assert np.allclose(pc.subtract(after["born_on_weight_after"], after["born_on_weight"]), row["weight"], atol=1e-4)
    assert len(matches(own.scored.take(others)) - matches(scored)) < 0.01 * len(others)
    unsure = scored.filter(pc.field("score") < 0.9999)
    bits = sum(unsure[name].to_numpy() for name in unsure.column_names if name.endswith(("_weight", "_bits")))
    assert np.allclose(1 / (1 + 2.0**-bits), unsure["score"].to_numpy(), atol=1e-4)


def test_without_decisions_nothing_is_taught(households):
    assert "taught" not in households.model["topic"].to_pylist()


def one_sided(own):
    random = np.random.default_rng(3)
    doubtful = own.pairs[:, np.argsort(np.abs(own.score - 0.5))]
    group = np.unique(own.pairs[:, own.score > 0.99])[:120]
    return {
        "a handful, all wrong": {"same": doubtful[:, :5][:, np.not_equal(*own.truth[doubtful[:, :5]])]},
        "imported matches": {"same": own.pairs[:, np.equal(*own.truth[own.pairs])]},
        "imported matches that share nothing": {"same": random.permutation(len(own.truth)).reshape(2, -1)},
        "every two records of two groups": {"different": np.reshape(np.meshgrid(group[::2], group[1::2]), (2, -1))},
        "only splits": {"different": random.permutation(own.pairs[:, own.score > 0.5], axis=1)[:, :100]},
    }


def test_a_handful_of_decisions_or_many_of_one_kind_do_no_damage(households):
    before = matches(households.scored)
    for name, decisions in one_sided(households).items():
        assert len(matches(households.taught(**decisions)[1]) ^ before) < 0.01 * len(before), name
