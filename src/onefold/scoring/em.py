"""Expectation-maximisation over a sample of compared pairs."""

import numpy as np

from onefold.arrays import Floats, Ints
from onefold.scoring.assignment import Assignment, repetition
from onefold.scoring.bounds import admitted_shares, excess_across_sources
from onefold.scoring.compare import FIRST_GRADE, MISSING, SAME, STEPS
from onefold.scoring.model import Model, Parameters, match_odds
from onefold.scoring.priors import CLASSES, MATCHING, belief
from onefold.scoring.sample import Pairs, Sample

MAX_ROUNDS = 24
ROUNDS_BETWEEN_RANKINGS = 4
SETTLED = 0.002
# A prior weighs as much as this many pairs, plus this share of the pairs seen, so no class drifts far from its kind.
PRIOR_PAIRS = 50
PRIOR_SHARE = 0.1
# And this many more for matches: in a table with hardly any, near misses must not redefine what a match looks like.
PRIOR_PAIRS_PER_RECORD = 0.03
# A person's details may be anything, so the data decide.
PRIOR_PAIRS_FOR_DETAILS = 15
PRIOR_RANDOM_PAIRS = 2000
PRIOR_RECORDS = 10
STEEPEST_RISE = 1.15
LEAST_UNMATCHED = 0.1
# However few duplicates a table has, a plain one must still be found.
LEAST_MATCH_RATE = 0.03
RUNNER_UP_WEIGHT = 0.4
START_REPEAT = 0.1
START_ROUNDS = 3
CONTROL = 0.0
LENIENT = True
FLUKE = 1
ACROSS_FIRST = 0
CEILING = 1.0
DEBUG = 0
NO_WORDS = 0
PARTNERS = 3


def fit(prior: Model, sample: Sample) -> tuple[Model, Floats]:
    """The learned model, and the probability that each sampled candidate is a match."""
    pairs = sample.candidates
    assignment = Assignment(pairs.ends, pairs.sources, len(sample.totals.source_sizes))
    model, matches, out = prior, np.zeros(pairs.ends.shape[1]), np.zeros(pairs.ends.shape[1])
    for done in range(MAX_ROUNDS):
        outcomes = (pairs if done or not LENIENT else lenient(model, pairs)).outcomes
        if done < NO_WORDS:
            outcomes = outcomes.copy()
            for row, own in zip(outcomes, model.parameters):
                if own.comparison.part == "words":
                    row[pairs.across & (row // STEPS != FIRST_GRADE + 6)] = 0
        bits = model.class_bits(outcomes)
        odds = model.class_odds(bits, model.rates_between(*pairs.sources), sample.totals.population)
        if done % ROUNDS_BETWEEN_RANKINGS == 0:
            excess = excess_across_sources(model, sample, bits)
            if DEBUG:
                print(
                    done,
                    excess[pairs.across].sum().round(),
                    excess[~pairs.across].sum().round(),
                    matches[pairs.across].sum().round(),
                    matches[~pairs.across].sum().round(),
                )
        repeats = repetition(model.rates, sample.totals)
        if done < START_ROUNDS:
            repeats = np.where(np.eye(len(repeats), dtype=bool), repeats, repeats.clip(max=START_REPEAT))
        if (repeats[pairs.sources[0], pairs.sources[1]] < 1).any() or (
            repeats[pairs.sources[1], pairs.sources[0]] < 1
        ).any():
            alone = match_odds(odds)
            odds[:MATCHING] *= assignment.discount(alone, repeats)
            if done % ROUNDS_BETWEEN_RANKINGS == 0:
                out = assignment.runners_up(alone, repeats)
        rest = 1 + odds[MATCHING:].sum(axis=0)
        classes = odds / (rest + odds[:MATCHING].sum(axis=0))
        classes[:MATCHING] *= admitted_shares(
            model, sample, classes[:MATCHING] * _vote_weights(sample, classes), excess
        )
        before, matches = matches, classes[:MATCHING].sum(axis=0)
        classes[MATCHING:] = odds[MATCHING:] / rest * (1 - matches).clip(0)
        is_last = done == MAX_ROUNDS - 1 or np.abs(matches - before).sum() <= SETTLED * matches.sum()
        # Only contenders are ever merged, so the odds must be right for them. Left out from the start, the others
        # would no longer show what a near miss looks like.
        classes[MATCHING:] *= 1 - out * (1 if is_last else 1 - RUNNER_UP_WEIGHT)
        model = _maximise(prior, model, sample, classes)
        if is_last:
            break
    return model, matches


def lenient(model: Model, pairs: Pairs) -> Pairs:
    """The pairs without their disagreements beyond names, or many fields that never agree would hide every match."""
    outcomes = pairs.outcomes.copy()
    for row, own in zip(outcomes, model.parameters, strict=True):
        if own.comparison.prior.role in ("own", "contact", "brand", "place", "detail"):
            row[own.bits[row, 0] < 0] = MISSING
    return Pairs(pairs.ends, pairs.sources, outcomes)


def class_odds(model: Model, sample: Sample, pairs: Pairs) -> Floats:
    rates = model.rates_between(*pairs.sources)
    return model.class_odds(model.class_bits(pairs.outcomes), rates, sample.totals.population)


def _vote_weights(sample: Sample, classes: Floats) -> Floats:
    """A large entity counts by its records, and not by its far more numerous pairs."""
    partners = np.bincount(sample.ends, np.tile(classes[:MATCHING].sum(axis=0), 2))[sample.ends]
    return 1 / np.maximum(partners.reshape(2, -1).max(axis=0) / PARTNERS, 1)


def _maximise(prior: Model, model: Model, sample: Sample, classes: Floats) -> Model:
    votes = classes * _vote_weights(sample, classes)
    if ACROSS_FIRST and sample.candidates.across.any():
        votes[:MATCHING] *= np.where(sample.candidates.across, 1, ACROSS_FIRST)
    unrelated = 1 / (1 + class_odds(model, sample, sample.random).sum(axis=0))
    parameters = []
    for at, (first, now) in enumerate(zip(prior.parameters, model.parameters, strict=True)):
        m = _m(first, _level_counts(now, sample.candidates.outcomes[at], votes), sample)
        parameters.append(Parameters(now.comparison, m, _u(first, sample.random.outcomes[at], unrelated), now.follows))
    return Model(parameters, _rates(prior, sample, classes))


def _level_counts(own: Parameters, outcomes: Ints, votes: Floats) -> Floats:
    """The expected count of each class and level. An agreement by chance counts as a fresh draw."""
    seen, outcomes = np.zeros(own.ratios.shape), outcomes.astype(np.intp)
    for row, weights in zip(seen, votes, strict=True):
        if weights.any() and outcomes.any():
            row[STEPS:] = np.bincount(outcomes, weights, len(row))[STEPS:]
    counts = (seen * own.taken_over / own.ratios).reshape(len(CLASSES), -1, STEPS).sum(axis=2)
    counts[:, -1] = (seen.sum(axis=1) - counts.sum(axis=1)).clip(0)
    return counts


def _m(prior: Parameters, counts: Floats, sample: Sample) -> Floats:
    comparison, kind = prior.comparison, sample.totals.entity.resolved_kind
    beliefs = [belief(kind, pair_class, comparison.prior) for pair_class in CLASSES]
    if beliefs[0] == beliefs[1]:
        counts[:MATCHING] = counts[:MATCHING].sum(axis=0)
    # In a tiny table, a doubtful pair would otherwise be its own best evidence.
    counts[:MATCHING, FIRST_GRADE:] = (counts[:MATCHING, FIRST_GRADE:] - FLUKE).clip(0)
    strength = PRIOR_PAIRS + PRIOR_SHARE * counts.sum(axis=1, keepdims=True)
    strength[:MATCHING] += PRIOR_PAIRS_PER_RECORD * sample.matchable
    if comparison.prior.role == "detail" and kind == "person":
        strength[:] = PRIOR_PAIRS_FOR_DETAILS
    counts += prior.m * strength
    if comparison.is_title:
        rise = STEEPEST_RISE ** np.arange(len(comparison.scale.levels))
        counts[:MATCHING, FIRST_GRADE:-1] = _never_rising(counts[0, FIRST_GRADE:-1] / rise) * rise
    is_close = np.array([True] * FIRST_GRADE + [level.close for level in comparison.scale.levels] + [False])
    pinned = np.array([[held.pinned] for held in beliefs]) & is_close
    pinned[[held.pinned and not held.varied for held in beliefs]] = True
    counts[pinned] = 0
    room = 1 - (prior.m * pinned).sum(axis=1, keepdims=True)
    return np.where(pinned, prior.m, room * counts / counts.sum(axis=1, keepdims=True).clip(1e-9))


def _never_rising(counts: Floats) -> Floats:
    """Isotonic regression. Importing scipy's would take longer than the whole fit of a small table."""
    totals, places = np.r_[0, np.cumsum(counts)], np.arange(len(counts))
    means = (totals[places + 1] - totals[places, None]) / (places + 1 - places[:, None]).clip(1)
    return np.array([means[: at + 1, at:].max(axis=1).min() for at in places])


def _u(prior: Parameters, outcomes: Ints, unrelated: Floats) -> Floats:
    if prior.comparison.part == "words":
        return prior.u
    counts = np.bincount(outcomes // STEPS, unrelated, len(prior.u))
    u = prior.u.copy()
    graded = slice(FIRST_GRADE, -1)
    # One sighting may be a fluke, and would put a level that comes once in millions at one in thousands.
    seen = (counts[graded] - 1).clip(0) + PRIOR_RANDOM_PAIRS * prior.u[graded]
    u[graded] = seen / (counts[SAME:].sum() + PRIOR_RANDOM_PAIRS)
    return u


def _rates(prior: Model, sample: Sample, classes: Floats) -> Floats:
    sizes, free = sample.totals.source_sizes, sample.totals.duplicate_free
    between = sample.candidates.sources[0].astype(np.intp) * len(sizes) + sample.candidates.sources[1]
    found = np.array([np.bincount(between, weights, len(sizes) ** 2) for weights in classes])
    found = found.reshape(-1, len(sizes), len(sizes))
    found = found + found.transpose(0, 2, 1)
    exposure = np.outer(sizes, sizes) * ~np.diag(free) * sample.share / sample.totals.population
    overall = found.sum(axis=(1, 2), keepdims=True) + PRIOR_RECORDS * prior.rates[:, :1, :1]
    overall /= exposure.sum() + PRIOR_RECORDS
    rates = (found + PRIOR_RECORDS / 2 * overall) / (exposure + PRIOR_RECORDS / 2)
    rates[0] = rates[0].clip(LEAST_MATCH_RATE)
    # A crowd of alike names that is met only across sources is no near miss.
    for near in rates[CLASSES.index("namesake") :]:
        within = np.where(free, np.inf, np.diag(near))
        np.minimum(near, CEILING * np.add.outer(within, within) / 2, out=near)
        within = np.diag(near) * ~free
        np.maximum(near, CONTROL * np.minimum.outer(within, within), out=near)
    # A record that has found its match in a source that seldom repeats itself is out of the running.
    matched = found[:MATCHING].sum(axis=0) / sample.share / (sizes[:, None] + PRIOR_RECORDS)
    unmatched = (1 - matched.clip(max=1) * (1 - repetition(rates, sample.totals))).clip(LEAST_UNMATCHED)
    rates[:MATCHING] /= unmatched * unmatched.T
    return rates
