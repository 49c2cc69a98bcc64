"""Expectation-maximisation over a sample of compared pairs."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints, encode
from onefold.scoring.aspects import Aspect
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS, SWAPPED, Cells
from onefold.scoring.model import Evidence, Model, match_odds
from onefold.scoring.priors import CLASSES, MATCHING, belief, expected_chance, expected_levels, present_classes

ROUNDS = 25
# The priors weigh as much as this many pairs, plus this share of the pairs seen, so no class drifts far from its kind.
PRIOR_PAIRS = 20
PRIOR_SHARE = 0.1
PRIOR_RANDOM_PAIRS = 2000
PRIOR_EXPOSURE = 5
PRIOR_RATES = np.array([1, 0.1, 1, 0.1, 1])
LEAST_UNMATCHED = 0.1


@dataclass
class Pairs:
    left: Ints
    right: Ints
    cells: Cells


@dataclass
class Sample:
    candidates: Pairs
    random: Pairs
    share: float
    """The share of all candidates that the sample holds."""
    sources: Ints
    source_sizes: Ints
    duplicate_free: Flags
    population: int


def prior_model(subject: str, aspects: list[Aspect], agreement: list[float], sources: int) -> Model:
    """`agreement` is the chance that two unrelated records agree on each aspect."""
    evidence = []
    for aspect, same in zip(aspects, agreement, strict=True):
        chance = expected_chance(aspect)
        chance[[SAME, SWAPPED]] = same
        shares = np.array([expected_levels(aspect, belief(kind, subject, aspect)) for kind in CLASSES])
        evidence.append(Evidence(aspect, shares, chance))
    return Model(evidence, np.tile(PRIOR_RATES * present_classes(subject, aspects), (sources, sources, 1)), [])


def fit(prior: Model, subject: str, sample: Sample) -> tuple[Model, Floats]:
    """The learned model, and the probability that each sampled candidate is a match."""
    model, rivalry = prior, Rivalry(sample)
    for _ in range(ROUNDS):
        classes = _classify(model, sample, sample.candidates, rivalry)
        votes = classes * _votes(sample, classes[:, :MATCHING].sum(axis=1))[:, None]
        unrelated = 1 - _classify(model, sample, sample.random, None).sum(axis=1)
        evidence = [
            Evidence(
                now.aspect,
                _shares(first, now, subject, sample.candidates.cells[at], votes),
                _chance(first, sample.random.cells[at], unrelated),
                now.follows,
            )
            for at, (first, now) in enumerate(zip(prior.evidence, model.evidence, strict=True))
        ]
        model = Model(evidence, _rates(prior, sample, votes if RV else classes), [])
    return model, classes[:, :MATCHING].sum(axis=1)


RV = 0
VP = 1


def _votes(sample: Sample, matches: Floats) -> Floats:
    """Weights that count a large entity by its records, and not by its far more numerous pairs."""
    ends = encode(pa.array(np.r_[sample.candidates.left, sample.candidates.right]))[0]
    partners = np.bincount(ends, np.tile(matches, 2))[ends].reshape(2, -1).max(axis=0, initial=0)
    return 1 / np.maximum(partners / 3, 1) ** VP


class Rivalry:
    """A record has at most one match in a duplicate-free source, so its candidates there compete for it."""

    def __init__(self, sample: Sample) -> None:
        left, right = sample.candidates.left, sample.candidates.right
        records, sought = np.r_[left, right], sample.sources[np.r_[right, left]]
        self.limited = sample.duplicate_free[sought].reshape(2, -1)
        self.seats = encode(pa.array(records * len(sample.source_sizes) + sought))[0].reshape(2, -1)
        self.free = np.ones((2, len(left)))

    def settle(self, odds: Floats) -> Floats:
        """Each pair's odds once its rivals are allowed for, by belief propagation from the last call's state."""
        if not self.limited.any():
            return odds
        odds = odds.clip(max=1e12)
        for _ in range(3):
            bids = odds * self.free[::-1] * self.limited
            rivals = np.bincount(self.seats.ravel(), bids.ravel())[self.seats] - bids
            self.free = 1 / (1 + rivals.clip(0))
        return odds * self.free[0] * self.free[1]


def _classify(model: Model, sample: Sample, pairs: Pairs, rivalry: Rivalry | None) -> Floats:
    """The probability of each class, for each pair."""
    one, other = sample.sources[pairs.left], sample.sources[pairs.right]
    odds = model.class_odds(model.class_bits(pairs.cells), one, other, sample.population)
    if rivalry:
        alone = match_odds(odds)
        odds[:, :MATCHING] *= (rivalry.settle(alone) / alone.clip(1e-300))[:, None]
    return odds / (1 + odds.sum(axis=1, keepdims=True))


def _shares(prior: Evidence, now: Evidence, subject: str, cells: Ints, classes: Floats) -> Floats:
    size = now.ratios.shape[1]
    seen = np.array([np.bincount(cells, weights, size) for weights in classes.T])
    seen[:, :STEPS] = 0
    counts = (seen * now.taken_over / now.ratios).reshape(len(CLASSES), -1, STEPS).sum(axis=2)
    counts[:, -1] = (seen.sum(axis=1) - counts.sum(axis=1)).clip(0)
    beliefs = [belief(kind, subject, now.aspect) for kind in CLASSES]
    if beliefs[0] == beliefs[1]:
        counts[:MATCHING] = counts[:MATCHING].sum(axis=0)
    counts += prior.shares * (PRIOR_PAIRS + PRIOR_SHARE * counts.sum(axis=1, keepdims=True))
    pinned = np.array([[held.fixed] for held in beliefs]) & np.ones(counts.shape, dtype=bool)
    pinned[[bool(held.varied) for held in beliefs], FIRST_GRADE:] = False
    counts[pinned] = 0
    room = 1 - (prior.shares * pinned).sum(axis=1, keepdims=True)
    return np.where(pinned, prior.shares, room * counts / counts.sum(axis=1, keepdims=True).clip(1e-9))


def _chance(prior: Evidence, cells: Ints, unrelated: Floats) -> Floats:
    counts = np.bincount(cells // STEPS, unrelated, len(prior.chance))
    chance = prior.chance.copy()
    graded = slice(FIRST_GRADE, -1)
    # One sighting may be a fluke, and would put a level that comes once in millions at one in thousands.
    seen = (counts[graded] - 1).clip(0) + PRIOR_RANDOM_PAIRS * prior.chance[graded]
    chance[graded] = seen / (counts[SAME:].sum() + PRIOR_RANDOM_PAIRS)
    return chance


def _rates(prior: Model, sample: Sample, classes: Floats) -> Floats:
    sizes, free = sample.source_sizes, sample.duplicate_free
    one, other = sample.sources[sample.candidates.left], sample.sources[sample.candidates.right]
    cell = one * len(sizes) + other
    found = np.stack([np.bincount(cell, weights, len(sizes) ** 2) for weights in classes.T], axis=1)
    found = found.reshape(len(sizes), len(sizes), -1)
    found = found + found.transpose(1, 0, 2)
    possible = np.outer(sizes, sizes) * ~np.diag(free)
    exposure = (possible * sample.share / sample.population)[:, :, None]
    overall = (found.sum(axis=(0, 1)) + 2 * PRIOR_EXPOSURE * prior.rates[0, 0]) / (exposure.sum() + 2 * PRIOR_EXPOSURE)
    rates = (found + PRIOR_EXPOSURE * overall) / (exposure + PRIOR_EXPOSURE)
    # A record that has found its match in a duplicate-free source is out of the running, which helps the rest.
    matched = found[:, :, :MATCHING].sum(axis=2) / sample.share / (sizes[:, None] + PRIOR_PAIRS)
    unmatched = np.where(free[None, :], (1 - matched).clip(LEAST_UNMATCHED), 1)
    rates[:, :, :MATCHING] /= (unmatched * unmatched.T)[:, :, None]
    return rates
