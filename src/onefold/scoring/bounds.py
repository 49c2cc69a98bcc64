"""What the match classes may not learn, so that an unforeseen crowd of near misses cannot become `same`."""

import numpy as np

from onefold.arrays import Floats
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS
from onefold.scoring.comparisons import Comparison
from onefold.scoring.model import Model, match_odds
from onefold.scoring.priors import MATCHING
from onefold.scoring.sample import Sample

# Only some true matches are mutually best pairs, so each such pair in excess counts as this many matches.
MATCHES_PER_EXCESS = 2
# Few people have a relative of their own name. If more pairs than this differ in a detail, the detail itself changes.
MOST_NAMESAKES_PER_RECORD = 0.1


def admitted_shares(model: Model, sample: Sample, weights: Floats, excess: Floats) -> Floats:
    """For each match class and pair, the share of its weight that the bounds admit.

    Pairs within a source and pairs across two are bounded apart. For the latter the bounds yield to `excess`, but never
    so far that a match has another name.
    """
    pairs, admitted = sample.candidates, np.ones(weights.shape)
    for at, own in enumerate(model.parameters):
        comparison, bounds = own.comparison, _bounds(own.comparison)
        if np.isinf(bounds).all() or not pairs.outcomes[at].any():
            continue
        # Someone who moved is expected to have another address.
        classes, levels = slice(1 if comparison.prior.role == "place" else MATCHING), pairs.outcomes[at] // STEPS
        if comparison.part == "words":
            levels[pairs.outcomes[at - 1] // STEPS == SAME] = SAME
        places = levels + pairs.across * len(bounds)
        counts = np.bincount(places, weights[classes].sum(axis=0), 2 * len(bounds)).reshape(2, -1)
        allowed = bounds * (counts @ _bases(comparison, bounds) + 1)
        firm = [*[False] * FIRST_GRADE, *(level.firm for level in comparison.scale.levels), comparison.is_naming]
        yielding = ~np.array(firm)
        allowed[1, yielding] += MATCHES_PER_EXCESS * np.bincount(levels, excess, len(bounds)).clip(0)[yielding]
        if comparison.prior.role == "detail" and sample.totals.entity.resolved_kind == "person":
            allowed = np.maximum(allowed, counts - MOST_NAMESAKES_PER_RECORD * sample.matchable)
        if (allowed < counts).any():
            np.minimum(admitted[classes], (allowed / counts.clip(1e-9)).take(places), out=admitted[classes])
    return admitted


def _bounds(comparison: Comparison) -> Floats:
    """For each level, its highest odds against its bases."""
    prior = comparison.prior
    graded = [np.inf if prior.loose else level.bound or np.inf for level in comparison.scale.levels]
    return np.array([*[np.inf] * FIRST_GRADE, *graded, prior.bound or np.inf])


def _bases(comparison: Comparison, bounds: Floats) -> Floats:
    """A column for each level, marking those that it is bounded against: all that have no bound, or the one named."""
    places = np.arange(len(bounds))
    bases = np.tile(np.isinf(bounds) & (places >= SAME), (len(bounds), 1))
    for at, level in enumerate(comparison.scale.levels, FIRST_GRADE):
        if level.against:
            bases[at] = places == FIRST_GRADE + comparison.scale.grade_of(level.against)
    return bases.T.astype(np.float64)


def excess_across_sources(model: Model, sample: Sample, bits: Floats) -> Floats:
    """A weight for each pair. Over any level, they add up to the matches across sources that no crowd accounts for.

    A crowd of near misses is as common within a source as across two. So all pairs are scored as if they were from two
    sources, and the mutual best within a source count as decoys against the mutual best across.
    """
    pairs, totals = sample.candidates, sample.totals
    exposure = np.outer(totals.source_sizes, totals.source_sizes).astype(np.float64)
    within = np.diag(exposure)[~totals.duplicate_free].sum()
    np.fill_diagonal(exposure, 0)
    if not exposure.any():
        return np.zeros(len(pairs.across))
    rates = (model.rates * exposure).sum(axis=(1, 2)) / exposure.sum()
    # As if every record had a match, or a low rate would hide the matches that could raise it.
    rates[0] = max(rates[0], 1)
    odds = match_odds(model.class_odds(bits, rates[:, None], totals.population))
    return _mutual_best(sample, odds) * odds / (1 + odds) * np.where(pairs.across, 1, -exposure.sum() / max(within, 1))


def _mutual_best(sample: Sample, odds: Floats) -> Floats:
    """Whether each pair is the best for both of its records, among their candidates in the pair's two sources.

    Other sources are left out, as they may write their values more alike. So that a decoy faces as many rivals, it is
    tried against each other source in turn, and gets the share of those trials that it wins.
    """
    pairs, ends, sizes = sample.candidates, sample.ends.reshape(2, -1), sample.totals.source_sizes
    best = np.zeros((ends.max(initial=0) + 1, len(sizes)))
    np.maximum.at(best, (ends, pairs.sources[::-1]), odds)
    shares = (odds >= best[ends[:, None], pairs.sources].max(axis=(0, 1))).astype(np.float64)
    decoys = np.flatnonzero((shares > 0) & ~pairs.across)
    wins = odds[decoys, None] >= best[ends[:, decoys]].max(axis=0)
    own_size = sizes[pairs.sources[0, decoys]]
    shares[decoys] = (wins @ sizes - own_size) / (sizes.sum() - own_size)
    return shares
