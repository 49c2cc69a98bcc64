"""Learning from decisions: a logistic regression that corrects the match weight of each level.

Decided pairs are no random sample, so they cannot be counted into the m probabilities. The regression takes the pairs
as given, and asks only how far their scores were from the answers. docs/scoring-model.md has the formulas.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from onefold.arrays import Flags, Floats, Ints, scramble
from onefold.graphs import incidence
from onefold.scoring.compare import STEPS, Outcomes
from onefold.scoring.model import Model, Parameters, match_odds
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.population import Population
from onefold.scoring.sample import Pairs
from onefold.scoring.score import LEAST_SCORE

# Of each kind.
MOST_DECISIONS = 5000
# All decisions between two groups of records have this many votes together.
MOST_VOTES = 4
# The share of decisions that the fields cannot explain: slips, and what only the person knew.
UNEXPLAINED = 0.05
# The standard deviation of a correction's prior, in bits.
SPREAD = 2
# With this many votes, the prior has half its variance. So a handful of decisions change little.
HANDFUL = 20
# For each vote of a decision, the candidates have this many for keeping their scores.
ANCHORING = 0.3
# Decisions of one kind beyond this many for each of the other were chosen for their answer, as imported matches are.
# Each gives the candidates as many votes, so such a list moves only levels that are that much commoner in it.
ONE_SIDED = 10
# A score further than this from even odds is as sure as any.
SURE_BITS = 10


class Weighed(NamedTuple):
    """Pairs as the learned model sees them."""

    levels: sparse.csr_array
    """A row per pair, and a column for each level of each comparison."""
    bits: Floats
    """Their log odds."""
    has_enough: Flags
    """A pair with too little in common has a fixed score, which its levels are not to blame for."""


def teach(model: Model, population: Population, candidates: Pairs, same: Ints, different: Ints) -> list[Parameters]:
    """The model's parameters with what the decisions teach. Those are pairs of record keys, one pair to a column."""
    totals = population.totals
    kinds = [_sample(pairs[:, totals.may_match(*pairs)]) for pairs in (same, different)]
    pairs, votes = (np.concatenate(own) for own in zip(*kinds, strict=True))
    if not len(pairs):
        return model.parameters
    held = population.holding(np.concatenate(unpack(pairs)))
    ends = held.numbering.places(np.array(unpack(pairs)))
    decided = _weighed(model, model.compare(held, *ends), held.sources[ends], totals.population)
    anchors = _weighed(model, model.cap_words(candidates.outcomes.copy()), candidates.sources, totals.population)
    is_same, level_counts = np.arange(len(pairs)) < len(kinds[0][0]), [len(own.u) for own in model.parameters]
    corrections = _fit(decided, is_same, votes * decided.has_enough, anchors, level_counts)
    return [replace(own, taught=bits) for own, bits in zip(model.parameters, corrections, strict=True)]


def _sample(pairs: Ints) -> tuple[Ints, Floats]:
    """A bounded sample of one kind of decision, packed, and the vote of each."""
    _, record, decisions = np.unique(pairs, return_inverse=True, return_counts=True)
    votes, packed = (MOST_VOTES / decisions[record].prod(axis=0)).clip(max=1), pack(*pairs)
    chosen = np.argsort(scramble(packed))[:MOST_DECISIONS]
    return packed[chosen], votes[chosen]


def _weighed(model: Model, outcomes: Outcomes, sources: Ints, population: int) -> Weighed:
    count, starts = outcomes.shape[1], np.cumsum([0, *(len(own.u) for own in model.parameters)])
    is_present = outcomes >= STEPS
    rows, columns = np.nonzero(is_present)[1], (outcomes // STEPS + starts[:-1, None])[is_present]
    odds = match_odds(model.class_odds(model.class_bits(outcomes), model.rates_between(*sources), population))
    has_enough = np.isinf(model.limit(np.full(count, np.inf), is_present))
    return Weighed(incidence(rows, columns, (count, starts[-1])), np.log2(odds.clip(1e-300)), has_enough)


def _fit(decided: Weighed, is_same: Flags, votes: Floats, anchors: Weighed, level_counts: list[int]) -> list[Floats]:
    """For each comparison, the bits to add to each level: the mode of their posterior."""
    # Only a build with decisions pays for this import.
    from scipy.optimize import minimize

    spread = SPREAD * np.sqrt(votes.sum() / (votes.sum() + HANDFUL))
    # People pick pairs by their scores and their answers, as when they only correct wrong merges. An intercept and a
    # slope on the score take that up, and are then thrown away.
    selection = sparse.csr_array(np.c_[np.ones(len(votes)), decided.bits.clip(-SURE_BITS, SURE_BITS)])
    features = sparse.hstack([selection, spread * decided.levels], format="csr")
    sign, kept, anchoring = np.where(is_same, 1, -1), _score(anchors.bits), _anchoring(anchors, is_same, votes)

    def loss(parameters: Floats) -> tuple[float, Floats]:
        """The negative log posterior, and its gradient."""
        explained = _score(sign * (decided.bits + features @ parameters))
        likelihood = UNEXPLAINED + (1 - 2 * UNEXPLAINED) * explained
        by_decision = -votes * sign * (1 - 2 * UNEXPLAINED) * explained * (1 - explained) / likelihood
        bits = anchors.bits + anchors.levels @ (spread * parameters[2:])
        drift = (anchoring * (np.logaddexp2(0, bits) - kept * bits)).sum()
        by_level = anchors.levels.T @ (anchoring * (_score(bits) - kept))
        total = np.log(2) * (drift - (votes * np.log2(likelihood)).sum()) + np.square(parameters).sum() / 2
        return total, np.log(2) * (features.T @ by_decision + np.r_[0, 0, spread * by_level]) + parameters

    found = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    return np.split((spread * found[2:]).round(2), np.cumsum(level_counts)[:-1])


def _anchoring(anchors: Weighed, is_same: Flags, votes: Floats) -> Floats:
    """Each candidate's votes for keeping its score. The total is shared as if only the likely ones had any."""
    fewer, more = np.sort(np.bincount(is_same, votes, 2))
    total = ANCHORING * votes.sum() + ONE_SIDED * max(more - ONE_SIDED * fewer, 0)
    likely = anchors.has_enough & (_score(anchors.bits) >= LEAST_SCORE)
    return anchors.has_enough * total / max(int(likely.sum()), 1)


def _score(bits: Floats) -> Floats:
    return (1 + np.tanh(bits * np.log(2) / 2)) / 2
