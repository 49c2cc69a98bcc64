"""Learning from decisions: a logistic regression that corrects each level's match weight.

Decided pairs are no random sample, so they cannot be counted into the m probabilities. A regression takes the pairs
as given, and asks only how far their scores were from the answers. docs/scoring-model.md has the formulas.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from onefold.arrays import Flags, Floats, Ints, run_starts, scramble
from onefold.graphs import incidence
from onefold.numbering import ENDS, in_pair_order
from onefold.scoring.assignment import repetition
from onefold.scoring.compare import STEPS, Outcomes
from onefold.scoring.model import Model, match_odds
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.population import Population
from onefold.scoring.table import from_table, idle_in, with_parameters

MOST_DECISIONS = 5000
MOST_RIVALS = 4
# The prior of a correction: its standard deviation in bits, and over how many levels its correlation falls to 1 / e.
SPREAD = 1.5
SMOOTHNESS = 3
# The same for the terms that take up the bias of pairs whose records have other partners.
CROWDING_SPREAD = 2
# The share of decisions that the fields cannot explain: slips, and what only the person knew.
UNEXPLAINED = 0.05
# Scores are surer than they should be, as fields are not independent.
CALIBRATION = 0.7
# All decisions between two groups of records have this many votes together.
MOST_VOTES = 4
# One kind of decision has at most this many votes, and so many more for each of the other kind.
ONE_SIDED_VOTES, VOTES_PER_OPPOSITE = 50, 4
# With this many votes, the prior has half its variance.
HANDFUL = 20


class Lessons(NamedTuple):
    """Compared pairs: the decided ones, then their rivals."""

    outcomes: Outcomes
    log_odds: Floats
    is_same: Flags
    """This and the rest are of decided pairs only."""
    votes: Floats
    crowding: Floats
    """From 0 to 1, how much else the two records match."""
    rivals: sparse.csr_array
    """For each left record and then each right one, its other pairs with the partner's source."""
    repeats: Floats
    """For each of those rows, how much that source repeats itself."""


def teach(population: Population, learned: pa.Table, same: Ints, different: Ints) -> pa.Table:
    """The `learned` model with what the decisions teach. They are pairs of record keys, one pair to a column."""
    if not same.size and not different.size:
        return learned
    model = from_table(learned, population.totals.entity)
    lessons = _lessons(population.without(idle_in(learned)), learned, model, same, different)
    if not lessons.votes.any():
        return learned
    corrections = _fit(lessons, [len(own.u) for own in model.parameters])
    model.parameters = [replace(own, taught=bits) for own, bits in zip(model.parameters, corrections, strict=True)]
    return with_parameters(learned, model)


def _lessons(population: Population, learned: pa.Table, model: Model, same: Ints, different: Ints) -> Lessons:
    totals = population.totals
    kinds = [_drawn(pairs[:, totals.may_match(*pairs)]) for pairs in (same, different)]
    decided, votes = (np.concatenate(own) for own in zip(*kinds, strict=True))
    count, is_same = len(decided), np.arange(len(decided)) < len(kinds[0][0])
    ends = np.concatenate(unpack(decided))

    around = in_pair_order(population.scored_around(learned, np.unique(ends)))
    left, right, score = (around[name].to_numpy() for name in (*ENDS, "score"))
    is_pair = left != right
    others, score = pack(left, right)[is_pair], score[is_pair]
    crowding = _crowding(decided, others, score)
    pairs = np.r_[decided, np.setdiff1d(others[_best_of_slots(others, score, totals.record_counts)], decided)]

    held = population.holding(np.concatenate(unpack(pairs)))
    places = np.array([held.numbering.places(keys) for keys in unpack(pairs)])
    outcomes, sources = model.compare(held, *places), held.sources[places]
    odds = match_odds(model.class_odds(model.class_bits(outcomes), model.rates_between(*sources), totals.population))
    # A pair with too little in common has a fixed score, so its levels are not to blame.
    votes *= np.isinf(model.limit(np.full(count, np.inf), outcomes[:, :count] >= STEPS))

    slots = np.unique(places * len(totals.source_sizes) + sources[::-1], return_inverse=True)[1]
    taking = incidence(slots.ravel(), np.tile(np.arange(len(pairs)), 2), (slots.size, len(pairs)))
    itself = incidence(np.arange(2 * count), np.tile(np.arange(count), 2), (2 * count, len(pairs)))
    repeats = repetition(model.rates, totals)[sources[:, :count], sources[::-1, :count]].ravel()
    rivals = taking[slots[:, :count].ravel()] - itself
    log_odds = np.log(odds.clip(1e-30, 1e12))
    return Lessons(outcomes, log_odds, is_same, _balanced(votes, is_same), crowding, rivals, repeats)


def _drawn(pairs: Ints) -> tuple[Ints, Floats]:
    """A bounded sample of one kind of decision, packed, and the vote of each."""
    _, record, decisions = np.unique(pairs, return_inverse=True, return_counts=True)
    votes, packed = (MOST_VOTES / decisions[record].prod(axis=0)).clip(max=1), pack(*pairs)
    chosen = np.argsort(scramble(packed))[:MOST_DECISIONS]
    return packed[chosen], votes[chosen]


def _balanced(votes: Floats, is_same: Flags) -> Floats:
    """A long list of one kind was chosen for its answers, as imported matches are, and would only shift all scores."""
    totals = np.bincount(is_same, votes, 2)
    allowed = ONE_SIDED_VOTES + VOTES_PER_OPPOSITE * totals[::-1]
    return votes * (allowed / np.maximum(totals, allowed))[is_same.astype(np.intp)]


def _crowding(decided: Ints, pairs: Ints, score: Floats) -> Floats:
    """From the summed scores of the other `pairs` of each decided pair's two records."""
    records, record = np.unique(np.concatenate([*unpack(decided), *unpack(pairs)]), return_inverse=True)
    own, their = np.split(record, [2 * len(decided)])
    total = np.bincount(their, np.tile(score, 2), len(records))[own].reshape(2, -1).sum(axis=0)
    _, rows, scored = np.intersect1d(decided, pairs, return_indices=True)
    total[rows] -= 2 * score[scored]
    return total / (1 + total)


def _best_of_slots(pairs: Ints, score: Floats, record_counts: Ints) -> Ints:
    """The positions of each record's best few pairs with each source."""
    ends = np.array(unpack(pairs))
    slots = (ends * len(record_counts) + np.searchsorted(np.cumsum(record_counts), ends[::-1], side="right")).ravel()
    order, places = np.lexsort((-np.tile(score, 2), slots)), np.arange(len(slots))
    is_best = places - np.maximum.accumulate(places * run_starts(slots[order])) <= MOST_RIVALS
    return np.tile(np.arange(len(pairs)), 2)[order[is_best]]


def _fit(lessons: Lessons, level_counts: list[int]) -> list[Floats]:
    """For each comparison, the bits to add to each level: the mode of their posterior."""
    # Only a build with decisions pays for this import.
    from scipy.optimize import minimize

    outcomes, log_odds, is_same, votes, crowding, rivals, repeats = lessons
    count, starts = len(votes), np.cumsum([0, *level_counts])
    rows = np.tile(np.arange(len(log_odds)), len(level_counts))
    at_level = incidence(rows, (outcomes // STEPS + starts[:-1, None]).ravel(), (len(log_odds), starts[-1]))
    spread = SPREAD * np.sqrt(votes.sum() / (votes.sum() + HANDFUL))
    basis = spread * sparse.block_diag([_smooth_basis(levels) for levels in level_counts], format="csr")
    features = np.log(2) * (at_level @ basis)

    def among_rivals(own: Floats) -> tuple[Floats, Floats]:
        """The decided pairs' log odds as `Assignment` discounts them, and the slope of that by the rivals' odds."""
        theirs = rivals @ np.exp(own)
        discount = (np.log1p(repeats * theirs) - np.log1p(theirs)).reshape(2, -1).sum(axis=0)
        return own[:count] + discount, repeats / (1 + repeats * theirs) - 1 / (1 + theirs)

    # The queue holds the best pair of two groups that were refused, so its score says less than it would elsewhere.
    lean = among_rivals(log_odds)[0].clip(-7, 7) / 4
    bias = sparse.csr_array(CROWDING_SPREAD * crowding[:, None] * np.c_[np.full(count, np.log(2)), lean])
    sign = CALIBRATION * np.where(is_same, 1, -1)

    def loss(parameters: Floats) -> tuple[float, Floats]:
        own = log_odds + features @ parameters[2:]
        discounted, slope = among_rivals(own)
        explained = (1 + np.tanh(sign * (discounted + bias @ parameters[:2]) / 2)) / 2
        likelihood = UNEXPLAINED + (1 - 2 * UNEXPLAINED) * explained
        by_decision = -votes * sign * (1 - 2 * UNEXPLAINED) * explained * (1 - explained) / likelihood
        by_pair = np.exp(own) * (rivals.T @ (np.tile(by_decision, 2) * slope))
        by_pair[:count] += by_decision
        gradient = np.r_[bias.T @ by_decision, features.T @ by_pair] + parameters
        return np.square(parameters).sum() / 2 - (votes * np.log(likelihood)).sum(), gradient

    found = minimize(loss, np.zeros(2 + basis.shape[1]), jac=True, method="L-BFGS-B").x
    return np.split((basis @ found[2:]).round(2), starts[1:-1])


def _smooth_basis(level_count: int) -> Floats:
    """Turns independent parameters into corrections that are alike for neighbouring levels, and none for `missing`."""
    places = np.arange(level_count - 1)
    factor = np.linalg.cholesky(np.exp(-np.abs(places[:, None] - places) / SMOOTHNESS))
    return np.vstack([np.zeros(len(places)), factor])
