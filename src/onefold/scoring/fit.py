"""Expectation-maximisation over a sample of compared pairs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints, encode
from onefold.scoring.compare import FIRST_GRADE, MISSING, SAME, STEPS, Cells
from onefold.scoring.model import Evidence, Model, match_odds
from onefold.scoring.priors import CLASSES, MATCHING, belief
from onefold.scoring.rivalry import Rivalry
from onefold.scoring.totals import Totals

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
# Limits on a match: the odds that its names or numbers differ, and how fast its share may rise as likeness falls.
MOST_RENAMED = 0.25
MOST_RENUMBERED = 0.1
STEEPEST_RISE = 1.15
LEAST_UNMATCHED = 0.1
# However few duplicates a table has, a plain one must still be found.
LEAST_MATCH_RATE = 0.03
ALSO_RAN_WEIGHT = 0.4


@dataclass
class Pairs:
    ends: Ints
    """A row of left records and a row of right ones."""
    sources: Ints
    """The source of each end."""
    cells: Cells


@dataclass
class Sample:
    candidates: Pairs
    random: Pairs
    share: float
    """The share of all candidates that the sample holds."""
    totals: Totals

    @property
    def matchable(self) -> float:
        """How many sampled records there are, leaving out a duplicate-free source that the others would match into."""
        sizes = self.totals.source_sizes
        return self.share * (sizes.sum() - (sizes * self.totals.duplicate_free).max())

    @cached_property
    def ends(self) -> Ints:
        """The candidates' records, numbered from zero."""
        return encode(pa.array(self.candidates.ends.ravel()))[0]


def fit(prior: Model, subject: str, sample: Sample) -> tuple[Model, Floats]:
    """The learned model, and the probability that each sampled candidate is a match."""
    pairs = sample.candidates
    rivalry = Rivalry(pairs.ends, pairs.sources, sample.totals.duplicate_free)
    model, matches, contenders = prior, np.zeros(pairs.ends.shape[1]), np.ones(pairs.ends.shape[1], dtype=bool)
    for done in range(MAX_ROUNDS):
        odds = _odds(model, sample, pairs if done else _lenient(model, pairs))
        if rivalry:
            alone = match_odds(odds)
            odds[:MATCHING] *= rivalry.settle(alone) / alone.clip(1e-300)
            if done % ROUNDS_BETWEEN_RANKINGS == 0:
                contenders = rivalry.contenders(alone)
        classes = odds / (1 + odds.sum(axis=0))
        before, matches = matches, classes[:MATCHING].sum(axis=0)
        is_last = done == MAX_ROUNDS - 1 or np.abs(matches - before).sum() <= SETTLED * matches.sum()
        # Only contenders are ever merged, so the odds must be right for them. Left out from the start, the others
        # would no longer show what a near miss looks like.
        classes[MATCHING:, ~contenders] *= 0 if is_last else ALSO_RAN_WEIGHT
        model = _improve(prior, model, subject, sample, classes)
        if is_last:
            break
    return model, matches


def _lenient(model: Model, pairs: Pairs) -> Pairs:
    """The pairs without their disagreements beyond names, or many fields that never agree would hide every match."""
    cells = pairs.cells.copy()
    for row, evidence in zip(cells, model.evidence, strict=True):
        if evidence.aspect.trait.role != "name" and not evidence.aspect.is_title:
            row[evidence.bits[row, 0] < 0] = MISSING
    return Pairs(pairs.ends, pairs.sources, cells)


def _odds(model: Model, sample: Sample, pairs: Pairs) -> Floats:
    rates = model.rates_between(*pairs.sources)
    return model.class_odds(model.class_bits(pairs.cells), rates, sample.totals.population)


def _improve(prior: Model, model: Model, subject: str, sample: Sample, classes: Floats) -> Model:
    # A large entity counts by its records, and not by its far more numerous pairs.
    partners = np.bincount(sample.ends, np.tile(classes[:MATCHING].sum(axis=0), 2))[sample.ends]
    votes = classes / np.maximum(partners.reshape(2, -1).max(axis=0) / 3, 1)
    unrelated = 1 / (1 + _odds(model, sample, sample.random).sum(axis=0))
    evidence = []
    for at, (first, now) in enumerate(zip(prior.evidence, model.evidence, strict=True)):
        shares = _shares(first, _level_counts(now, sample.candidates.cells[at], votes), subject, sample.matchable)
        evidence.append(Evidence(now.aspect, shares, _chance(first, sample.random.cells[at], unrelated), now.follows))
    return Model(evidence, _rates(prior, sample, classes), [])


def _level_counts(evidence: Evidence, cells: Ints, votes: Floats) -> Floats:
    """For each class and level, how many pairs took a value over so. An agreement by chance counts as a fresh draw."""
    seen, cells = np.zeros(evidence.ratios.shape), cells.astype(np.intp)
    for row, weights in zip(seen, votes, strict=True):
        if weights.any():
            row[STEPS:] = np.bincount(cells, weights, len(row))[STEPS:]
    counts = (seen * evidence.taken_over / evidence.ratios).reshape(len(CLASSES), -1, STEPS).sum(axis=2)
    counts[:, -1] = (seen.sum(axis=1) - counts.sum(axis=1)).clip(0)
    return counts


def _shares(prior: Evidence, counts: Floats, subject: str, records: float) -> Floats:
    aspect = prior.aspect
    beliefs = [belief(kind, subject, aspect) for kind in CLASSES]
    if beliefs[0] == beliefs[1]:
        counts[:MATCHING] = counts[:MATCHING].sum(axis=0)
    # In a tiny table, a doubtful pair would otherwise be its own best evidence.
    counts[:MATCHING, FIRST_GRADE:] = (counts[:MATCHING, FIRST_GRADE:] - 1).clip(0)
    strength = PRIOR_PAIRS + PRIOR_SHARE * counts.sum(axis=1, keepdims=True)
    strength[:MATCHING] += PRIOR_PAIRS_PER_RECORD * records
    if aspect.trait.role == "detail" and subject == "person":
        strength[:] = PRIOR_PAIRS_FOR_DETAILS
    counts += prior.shares * strength
    if aspect.is_continuous:
        rise = STEEPEST_RISE ** np.arange(len(aspect.scale.levels))
        counts[:MATCHING, FIRST_GRADE:-1] = _never_rising(counts[0, FIRST_GRADE:-1] / rise) * rise
    if aspect.trait.role == "name" or aspect.is_title:
        # Numbers that only partly agree differ too.
        most, worst = (MOST_RENAMED, -1) if aspect.trait.role == "name" else (MOST_RENUMBERED, -2)
        agreeing = counts[:MATCHING, :worst].sum(axis=1, keepdims=True)
        counts[:MATCHING, worst:] = counts[:MATCHING, worst:].clip(max=agreeing * most)
    pinned = np.array([[held.fixed] for held in beliefs]) & np.ones(counts.shape, dtype=bool)
    pinned[[bool(held.varied) for held in beliefs], FIRST_GRADE:] = False
    counts[pinned] = 0
    room = 1 - (prior.shares * pinned).sum(axis=1, keepdims=True)
    return np.where(pinned, prior.shares, room * counts / counts.sum(axis=1, keepdims=True).clip(1e-9))


def _never_rising(counts: Floats) -> Floats:
    """Isotonic regression. Importing scipy's would take longer than the whole fit of a small table."""
    totals, places = np.r_[0, np.cumsum(counts)], np.arange(len(counts))
    means = (totals[places + 1] - totals[places, None]) / (places + 1 - places[:, None]).clip(1)
    return np.array([means[: at + 1, at:].max(axis=1).min() for at in places])


def _chance(prior: Evidence, cells: Ints, unrelated: Floats) -> Floats:
    counts = np.bincount(cells // STEPS, unrelated, len(prior.chance))
    chance = prior.chance.copy()
    graded = slice(FIRST_GRADE, -1)
    # One sighting may be a fluke, and would put a level that comes once in millions at one in thousands.
    seen = (counts[graded] - 1).clip(0) + PRIOR_RANDOM_PAIRS * prior.chance[graded]
    chance[graded] = seen / (counts[SAME:].sum() + PRIOR_RANDOM_PAIRS)
    return chance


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
    # A record that has found its match in a duplicate-free source is out of the running, which helps the rest.
    matched = found[:MATCHING].sum(axis=0) / sample.share / (sizes[:, None] + PRIOR_RECORDS)
    unmatched = np.where(free[None, :], (1 - matched).clip(LEAST_UNMATCHED), 1)
    rates[:MATCHING] /= unmatched * unmatched.T
    return rates
