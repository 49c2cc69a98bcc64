"""The M-step for one comparison: its m and u probabilities, from expected counts and the priors."""

import numpy as np

from onefold.arrays import Floats, Ints
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS
from onefold.scoring.model import Parameters
from onefold.scoring.priors import CLASSES, MATCHING, belief
from onefold.scoring.sample import Sample

# A prior weighs as much as this many pairs, plus this share of the pairs seen, so no class drifts far from its kind.
PRIOR_PAIRS = 30
PRIOR_SHARE = 0.1
# And this many more for matches: in a table with hardly any, near misses must not redefine what a match looks like.
PRIOR_PAIRS_PER_RECORD = 0.015
# A person's details may be anything, so the data decide.
PRIOR_PAIRS_FOR_DETAILS = 15
PRIOR_RANDOM_PAIRS = 2000
# Up to this share of seeming matches with another given name may be twins, and must not vouch for each other. It is
# taken off in the last round only, since earlier it would stop a table in which given names do vary from showing that.
TWIN_SHARE = 0.01
# How fast the m probability of a matching title may rise as its likeness falls.
STEEPEST_RISE = 1.15


def estimate_m(
    prior: Parameters, now: Parameters, sample: Sample, outcomes: Ints, weights: Floats, is_last: bool
) -> Floats:
    """`weights` has a row per class and a column per pair."""
    if not outcomes.any():
        return prior.m
    comparison, kind, counts = prior.comparison, sample.totals.entity.resolved_kind, _counts(now, outcomes, weights)
    beliefs = [belief(kind, pair_class, comparison.prior) for pair_class in CLASSES]
    if beliefs[0] == beliefs[1]:
        counts[:MATCHING] = counts[:MATCHING].sum(axis=0)
    # In a tiny table, a doubtful pair would otherwise be its own best evidence.
    counts[:MATCHING, FIRST_GRADE:] = (counts[:MATCHING, FIRST_GRADE:] - 1).clip(0)
    if is_last and comparison.prior.role == "given":
        counts[:MATCHING, -1] = (counts[:MATCHING, -1] - TWIN_SHARE * counts[:MATCHING].sum(axis=1)).clip(0)
    strength = PRIOR_PAIRS + PRIOR_SHARE * counts.sum(axis=1, keepdims=True)
    strength[:MATCHING] += PRIOR_PAIRS_PER_RECORD * sample.matchable
    if comparison.prior.role == "detail" and kind == "person":
        strength[:] = PRIOR_PAIRS_FOR_DETAILS
    counts += prior.m * strength
    if comparison.is_title:
        rise = STEEPEST_RISE ** np.arange(len(comparison.scale.levels))
        counts[:MATCHING, FIRST_GRADE:-1] = never_rising(counts[0, FIRST_GRADE:-1] / rise) * rise

    is_close = np.array([*[True] * FIRST_GRADE, *(level.close for level in comparison.scale.levels), False])
    is_pinned = np.array([(is_close & held.pinned) | held.fixed for held in beliefs])
    most = np.array([*[1] * FIRST_GRADE, *(level.most for level in comparison.scale.levels), 1])
    is_capped = (counts > most * counts.sum(axis=1, keepdims=True)) & np.array([[held.pinned] for held in beliefs])
    held_at = np.where(is_pinned, prior.m, most * is_capped)
    counts[is_pinned | is_capped] = 0
    room = 1 - held_at.sum(axis=1, keepdims=True)
    return held_at + room * counts / counts.sum(axis=1, keepdims=True).clip(1e-9)


def _counts(now: Parameters, outcomes: Ints, weights: Floats) -> Floats:
    """The expected count of each class and level. An agreement by chance counts as a fresh draw."""
    seen, outcomes = np.zeros(now.ratios.shape), outcomes.astype(np.intp)
    for row, own in zip(seen, weights, strict=True):
        if own.any():
            row[STEPS:] = np.bincount(outcomes, own, len(row))[STEPS:]
    counts = (seen * now.copy_ratios / now.ratios).reshape(len(CLASSES), -1, STEPS).sum(axis=2)
    counts[:, -1] = (seen.sum(axis=1) - counts.sum(axis=1)).clip(0)
    return counts


def never_rising(counts: Floats) -> Floats:
    """Isotonic regression. Importing scipy's would take longer than the whole fit of a small table."""
    totals, places = np.r_[0, np.cumsum(counts)], np.arange(len(counts))
    means = (totals[places + 1] - totals[places, None]) / (places + 1 - places[:, None]).clip(1)
    return np.array([means[: at + 1, at:].max(axis=1).min() for at in places])


def estimate_u(prior: Parameters, outcomes: Ints, unrelated: Floats) -> Floats:
    """From random pairs, each weighed by the probability that it is unrelated."""
    if prior.comparison.qualifies:
        return prior.u
    counts, u, graded = np.bincount(outcomes // STEPS, unrelated, len(prior.u)), prior.u.copy(), slice(FIRST_GRADE, -1)
    # One sighting may be a fluke, and would put a level that comes once in millions at one in thousands.
    seen = (counts[graded] - 1).clip(0) + PRIOR_RANDOM_PAIRS * prior.u[graded]
    u[graded] = seen / (counts[SAME:].sum() + PRIOR_RANDOM_PAIRS)
    return u
