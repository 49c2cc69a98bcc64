"""The M-step for the rates: how common each class of pair is, within each source and between each two."""

import numpy as np

from onefold.arrays import Floats
from onefold.scoring.assignment import repetition
from onefold.scoring.priors import CLASSES, MATCHING, least_matched
from onefold.scoring.sample import Sample

PRIOR_RECORDS = 10
# A kind of near miss that the sample lacks may still turn up, at this share of its prior rate against matches.
LEAST_NEAR_MISSES = 0.2
LEAST_UNMATCHED = 0.1
MOST_NAMESAKES = 0.001


def estimate_rates(prior: Floats, sample: Sample, classes: Floats) -> Floats:
    """For each class and pair of sources. `classes` has a row of probabilities per class."""
    totals, sources = sample.totals, sample.candidates.sources
    sizes, free = totals.source_sizes, totals.duplicate_free
    between = sources[0].astype(np.intp) * len(sizes) + sources[1]
    found = np.array([np.bincount(between, own, len(sizes) ** 2) for own in classes]).reshape(prior.shape)
    found = found + found.transpose(0, 2, 1)
    exposure = np.outer(sizes, sizes) * ~np.diag(free) * sample.share / totals.population
    overall = found.sum(axis=(1, 2), keepdims=True) + PRIOR_RECORDS * prior[:, :1, :1]
    overall /= exposure.sum() + PRIOR_RECORDS
    rates = (found + PRIOR_RECORDS / 2 * overall) / (exposure + PRIOR_RECORDS / 2)

    # However few duplicates a table has, a plain one must still be found.
    rates[0] = rates[0].clip(least_matched(totals.entity.resolved_kind) / totals.population)
    if totals.entity.resolved_kind == "person":
        # Term frequencies already allow for namesakes, so pairs beyond this rate are one person's many records.
        namesakes = rates[CLASSES.index("namesake")]
        np.minimum(namesakes, MOST_NAMESAKES * totals.population, out=namesakes)
    # Namesakes and variants occur within sources too. Alike names that occur only across sources are matches.
    for alike in rates[CLASSES.index("namesake") :]:
        within = np.where(free, np.inf, np.diag(alike))
        np.minimum(alike, np.add.outer(within, within) / 2, out=alike)
    rates[MATCHING:] = rates[MATCHING:].clip(LEAST_NEAR_MISSES * prior[MATCHING:] * rates[0].clip(max=1))

    # A record with a match in a source that seldom repeats itself will get no second, so the rates are among the rest.
    matched = found[:MATCHING].sum(axis=0) / sample.share / (sizes[:, None] + PRIOR_RECORDS)
    unmatched = (1 - matched.clip(max=1) * (1 - repetition(rates, totals))).clip(LEAST_UNMATCHED)
    rates[:MATCHING] /= unmatched * unmatched.T
    return rates
