"""Expectation-maximisation over a sample of compared pairs. docs/scoring-model.md has the formulas."""

import numpy as np

from onefold.arrays import Flags, Floats
from onefold.scoring.assignment import Assignment, repetition
from onefold.scoring.bounds import admitted_shares, excess_across_sources
from onefold.scoring.compare import MISSING, STEPS, Outcomes, weak_levels
from onefold.scoring.model import Model, Parameters, match_odds
from onefold.scoring.priors import MATCHING
from onefold.scoring.probabilities import estimate_m, estimate_u
from onefold.scoring.rates import estimate_rates
from onefold.scoring.sample import Sample

MAX_ROUNDS = 24
ROUNDS_BETWEEN_RANKINGS = 4
SETTLED = 0.002
RUNNER_UP_WEIGHT = 0.25
# The pairs of a record with more matches than this share one vote among them.
MOST_PARTNERS = 3
# Within a source, a pair whose titles differ in words has this vote on the m probabilities of the other fields.
# Otherwise a crowd of near misses could teach that those fields seldom agree, and so let more of its kind in.
WEAK_TITLE_VOTE = 0.5


def fit(prior: Model, sample: Sample) -> tuple[Model, Floats]:
    """The learned model, and the probability that each sampled candidate is a match."""
    pairs, totals = sample.candidates, sample.totals
    assignment = Assignment(pairs.ends, pairs.sources, len(totals.source_sizes))
    model = prior
    matches: Floats = np.zeros(pairs.ends.shape[1])
    for done in range(MAX_ROUNDS):
        bits = model.class_bits(pairs.outcomes if done else lenient(model, pairs.outcomes))
        odds = model.class_odds(bits, model.rates_between(*pairs.sources), totals.population)
        unrivalled, repeats = match_odds(odds), repetition(model.rates, totals)
        if done % ROUNDS_BETWEEN_RANKINGS == 0:
            excess, runners_up = excess_across_sources(model, sample, bits), assignment.runners_up(unrivalled, repeats)
        odds[:MATCHING] *= assignment.discount(unrivalled, repeats)
        classes, votes = _expect(model, sample, odds, excess)

        before, matches = matches, classes[:MATCHING].sum(axis=0)
        is_last = done == MAX_ROUNDS - 1 or bool(np.abs(matches - before).sum() <= SETTLED * matches.sum())
        # Only a record's best candidates can merge, so the last round learns the near misses from those alone. Earlier
        # rounds give the runners-up some weight, as they are the clearest examples of a near miss.
        classes[MATCHING:] *= 1 - runners_up * (1 if is_last else 1 - RUNNER_UP_WEIGHT)
        model = _maximise(prior, model, sample, classes, votes, is_last)
        if is_last:
            break
    return model, matches


def lenient(model: Model, outcomes: Outcomes) -> Outcomes:
    """Without the disagreements beyond names, or many fields that never agree would hide every match."""
    outcomes = outcomes.copy()
    for row, own in zip(outcomes, model.parameters, strict=True):
        if not own.comparison.is_naming and not own.comparison.qualifies:
            row[own.bits[:, 0].take(row) < 0] = MISSING
    return outcomes


def _expect(model: Model, sample: Sample, odds: Floats, excess: Floats) -> tuple[Floats, Floats]:
    """The probability of each class for each pair, and each pair's vote on the m probabilities.

    What the bounds do not admit as a match goes to the other classes, which so learn what the crowd looks like.
    """
    rest = 1 + odds[MATCHING:].sum(axis=0)
    classes = odds / (rest + odds[:MATCHING].sum(axis=0))
    # A large entity counts by its records, and not by its far more numerous pairs.
    partners = np.bincount(sample.ends, np.tile(classes[:MATCHING].sum(axis=0), 2))[sample.ends]
    votes = 1 / np.maximum(partners.reshape(2, -1).max(axis=0) / MOST_PARTNERS, 1)
    classes[:MATCHING] *= admitted_shares(model, sample, classes[:MATCHING] * votes, excess)
    classes[MATCHING:] = odds[MATCHING:] * ((1 - classes[:MATCHING].sum(axis=0)).clip(0) / rest)
    return classes, votes


def _maximise(prior: Model, model: Model, sample: Sample, classes: Floats, votes: Floats, is_last: bool) -> Model:
    random, weights = sample.random, classes * votes
    bits, rates = model.class_bits(random.outcomes), model.rates_between(*random.sources)
    unrelated = 1 / (1 + model.class_odds(bits, rates, sample.totals.population).sum(axis=0))
    parameters, for_others = [], weights.copy()
    for_others[:MATCHING, _differ_in_words(model, sample.candidates.outcomes) & ~sample.candidates.across] *= (
        WEAK_TITLE_VOTE
    )
    for at, (first, now) in enumerate(zip(prior.parameters, model.parameters, strict=True)):
        own_weights = weights if now.comparison.is_naming or now.comparison.qualifies else for_others
        m = estimate_m(first, now, sample, sample.candidates.outcomes[at], own_weights, is_last)
        parameters.append(Parameters(now.comparison, m, estimate_u(first, random.outcomes[at], unrelated), now.follows))
    return Model(parameters, estimate_rates(prior.rates, sample, classes))


def _differ_in_words(model: Model, outcomes: Outcomes) -> Flags:
    found = np.zeros(outcomes.shape[1], dtype=bool)
    for own, row in zip(model.parameters, outcomes, strict=True):
        if own.comparison.part == "words":
            found |= weak_levels(own.comparison.scale)[row // STEPS]
    return found
