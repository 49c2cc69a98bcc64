"""What the match classes may not learn, so that an unforeseen crowd of near misses cannot become `same`."""

import numpy as np

from onefold.arrays import Floats
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS
from onefold.scoring.comparisons import Comparison
from onefold.scoring.model import Model, match_odds
from onefold.scoring.priors import MATCHING
from onefold.scoring.sample import Sample

SLACK = 1.0
GAIN = 1.5
GENEROUS = 1.0
NAMING_ROLES = ("given", "family", "sex", "title")


def bounds_of(comparison: Comparison, kind: str) -> Floats:
    """For each level, the highest odds against the levels with no bound."""
    own = [*(level.bound for level in comparison.scale.levels), comparison.prior.bound]
    is_free = comparison.prior.role == "detail" and kind != "thing"
    return SLACK * np.array([np.inf] * FIRST_GRADE + [np.inf if is_free else bound or np.inf for bound in own])


def admitted_shares(model: Model, sample: Sample, votes: Floats, excess: Floats) -> Floats:
    """For each match class and pair, the share of its `votes` that the bounds admit.

    Across sources the bounds yield to the share `excess`, but never so far that a match has another name.
    """
    admitted, pairs = np.ones(votes.shape), sample.candidates
    for at, own in enumerate(model.parameters):
        comparison, bounds, row = (
            own.comparison,
            bounds_of(own.comparison, sample.totals.entity.resolved_kind),
            pairs.outcomes[at],
        )
        if np.isinf(bounds).all() or not row.any():
            continue
        classes = slice(1 if comparison.prior.role == "place" else MATCHING)
        levels = row // STEPS
        if comparison.part == "words":
            levels[pairs.outcomes[at - 1] // STEPS == SAME] = SAME
        places = levels + pairs.across * len(bounds)
        counts = np.bincount(places, votes[classes].sum(axis=0), 2 * len(bounds)).reshape(2, -1)
        firm = (counts * np.isinf(bounds))[:, SAME:].sum(axis=1, keepdims=True)
        allowed = bounds * (firm + 1)
        if comparison.part == "words":
            allowed[:, FIRST_GRADE + 3] = bounds[FIRST_GRADE + 3] * (counts[:, FIRST_GRADE] + 1)
        yielding = slice(-1 if comparison.prior.role in NAMING_ROLES else None)
        allowed[1, yielding] += GAIN * np.bincount(levels, excess, len(bounds)).clip(0)[yielding]
        shares = (allowed / counts.clip(1e-9)).clip(max=1)
        if shares.min() < 1:
            np.minimum(admitted[classes], shares.take(places), out=admitted[classes])
    return admitted


def excess_across_sources(model: Model, sample: Sample, bits: Floats) -> Floats:
    """The share of likely matches across sources that pairs within a source, scored alike, cannot account for.

    Near misses are as common within a source as across two. So where each record's best partner is nearly always in
    another source, even a weak likeness is real.
    """
    pairs, totals = sample.candidates, sample.totals
    exposure = np.outer(totals.source_sizes, totals.source_sizes).astype(np.float64)
    within = np.diag(exposure)[~totals.duplicate_free].sum()
    np.fill_diagonal(exposure, 0)
    if not exposure.any():
        return np.zeros(len(pairs.across))
    rates = (model.rates * exposure).sum(axis=(1, 2)) / exposure.sum()
    rates[0] = max(rates[0], GENEROUS)
    odds = match_odds(model.class_odds(bits, rates[:, None], totals.population))
    ends, best = sample.ends.reshape(2, -1), np.zeros(sample.ends.max(initial=0) + 1)
    np.maximum.at(best, sample.ends, np.tile(odds, 2))
    mutual = (odds >= best[ends].max(axis=0)) * odds / (1 + odds)
    return mutual * np.where(pairs.across, 1, -exposure.sum() / max(within, 1))
