"""What was learned: how likely each level of each aspect is in each class of pair, and how common the classes are."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from onefold.arrays import Flags, Floats, Ints
from onefold.scoring.aspects import Aspect
from onefold.scoring.blocking import Pass
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS, SWAPPED, Cells, compare
from onefold.scoring.priors import (
    CLASSES,
    MATCHING,
    belief,
    expected_chance,
    expected_levels,
    expected_rates,
)
from onefold.scoring.profile import Profile
from onefold.scoring.variants import tell_variants_apart

# Keeps odds, and sums of them, finite.
MOST_BITS = 900
MOST_THIN_ODDS = 0.1


@dataclass
class Evidence:
    """What the levels of one aspect say."""

    aspect: Aspect
    shares: Floats
    """For each class, the share of each level."""
    chance: Floats
    """The share of each level among unrelated records."""
    follows: tuple[int, float] | None = None
    """Another aspect, and the chance that this one agrees between unrelated records once that one does."""

    @cached_property
    def taken_over(self) -> Floats:
        """For each class and cell, how much likelier than chance the cell is through the value being taken over."""
        share_of_value = 2 ** (-np.arange(STEPS) / 2)
        # A rare value has fewer near neighbours too, and being near it is never rarer than being equal to it.
        chance = np.maximum(self.chance[:, None] * np.sqrt(share_of_value / self.chance[SAME]), share_of_value)
        # A swap shows in two fields, and must not be held against the pair twice.
        chance[SAME], chance[SWAPPED] = share_of_value, share_of_value / 10
        ratios = self.shares[:, :, None] / chance.clip(max=1)
        if self.aspect.is_continuous:
            knots = np.log(self.shares[:, FIRST_GRADE:-1] / self.chance[FIRST_GRADE:-1] + 1e-9)
            places = np.arange(knots.shape[1] * STEPS) / STEPS - 0.5
            lines = [np.interp(places, np.arange(len(row)), row) for row in knots]
            ratios[:, FIRST_GRADE:-1] = np.exp(lines).reshape(len(knots), -1, STEPS)
        ratios[:, -1] = 0
        return ratios.reshape(len(CLASSES), -1)

    @cached_property
    def ratios(self) -> Floats:
        """For each class and cell, how much likelier the cell is than between unrelated records."""
        ratios = self.taken_over + self.shares[:, -1:]
        ratios[:, :STEPS] = 1
        return ratios

    @cached_property
    def bits(self) -> Floats:
        """`ratios` as logarithms, with a row per cell."""
        return np.log2(self.ratios.T).astype(np.float32, order="C")

    @cached_property
    def best_bits(self) -> Floats:
        """`bits` for rough cells: the first grade is as good for a match as any, and as bad for the other classes."""
        bits = self.bits.reshape(-1, STEPS, len(CLASSES)).copy()
        bits[FIRST_GRADE, :, :MATCHING] = bits[FIRST_GRADE:, :, :MATCHING].max(axis=0)
        bits[FIRST_GRADE, :, MATCHING:] = bits[FIRST_GRADE:, :, MATCHING:].min(axis=0)
        return bits.reshape(-1, len(CLASSES))


@dataclass
class Model:
    evidence: list[Evidence]
    rates: Floats
    """For each class and pair of sources, the odds against unrelated, times the number of records."""
    passes: list[Pass]

    def compare(self, profile: Profile, left: Ints, right: Ints) -> Cells:
        """The cells that pairs are scored by."""
        return self.discount(tell_variants_apart(profile, left, right, compare(profile, left, right)))

    def discount(self, cells: Cells) -> Cells:
        """Make an agreement no rarer than it is given the aspect that it follows, so that it does not count twice."""
        for row, evidence in zip(cells, self.evidence, strict=True):
            if evidence.follows:
                leader, chance = evidence.follows
                level = row // STEPS
                has_rarity = level == SAME if evidence.aspect.is_continuous else level >= SAME
                capped = np.minimum(row, level * STEPS + step_of(chance))
                np.copyto(row, capped, where=(cells[leader] // STEPS == SAME) & has_rarity)
        return cells

    def class_bits(self, cells: Cells, rough: Container[int] = ()) -> Floats:
        """For each class and pair, the evidence of all aspects. `rough` are the rows whose cells are."""
        total = np.zeros((cells.shape[1], len(CLASSES)), dtype=np.float32)
        for at, (row, evidence) in enumerate(zip(cells, self.evidence, strict=True)):
            total += (evidence.best_bits if at in rough else evidence.bits).take(row, axis=0)
        return total.T

    def limit(self, odds: Floats, present: Flags) -> Floats:
        """Hold back pairs that share just one field of a kind that strangers share too, however rare its value."""
        support = np.array([1 if e.aspect.trait.strangers >= 1 else 2 for e in self.evidence], dtype=np.int16)
        is_thin = (present * support[:, None]).sum(axis=0, dtype=np.int16) < min(support.sum(), 2)
        return np.where(is_thin, odds.clip(max=MOST_THIN_ODDS), odds)

    def rates_between(self, one: Ints, other: Ints) -> Floats:
        """For each class, the rates of pairs from sources `one` and `other`."""
        return self.rates.reshape(len(CLASSES), -1).take(one * self.rates.shape[1] + other, axis=1)

    @staticmethod
    def class_odds(bits: Floats, rates: Floats, population: int) -> Floats:
        """The odds of each class against unrelated."""
        return np.exp2(bits.clip(-MOST_BITS, MOST_BITS), dtype=np.float64, order="C") * rates / population


def step_of(share: float) -> int:
    return min(round(-2 * float(np.log2(share))), STEPS - 1)


def match_odds(class_odds: Floats) -> Floats:
    return class_odds[:MATCHING].sum(axis=0) / (1 + class_odds[MATCHING:].sum(axis=0))


def prior_model(subject: str, aspects: list[Aspect], agreement: list[float], sources: int) -> Model:
    """`agreement` is the chance that two unrelated records agree on each aspect."""
    evidence = []
    for aspect, same in zip(aspects, agreement, strict=True):
        chance = expected_chance(aspect)
        chance[[SAME, SWAPPED]] = same
        shares = np.array([expected_levels(aspect, belief(kind, subject, aspect)) for kind in CLASSES])
        evidence.append(Evidence(aspect, shares, chance))
    return Model(evidence, np.tile(expected_rates(subject, aspects)[:, None, None], (1, sources, sources)), [])
