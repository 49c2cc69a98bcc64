"""What was learned: the m and u probabilities of each comparison, and how common each class of pair is."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from onefold.arrays import Flags, Floats, Ints
from onefold.scoring.blocking import BlockingRule
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS, SWAPPED, TITLE_STEPS, Outcomes, compare, weak_levels
from onefold.scoring.comparisons import SPOTS, Comparison
from onefold.scoring.priors import CLASSES, MATCHING
from onefold.scoring.profile import Profile

# Keeps odds, and sums of them, finite.
MOST_BITS = 900
MOST_THIN_ODDS = 0.1
# The chance that two places share a postcode or town, given that they are in one street or nearby.
SAME_AREA_IF_NEAR = 0.5


@dataclass
class Parameters:
    """Of one comparison."""

    comparison: Comparison
    m: Floats
    """For each class and level, its m probability. The last level, `different`, is an independent draw of a value."""
    u: Floats
    """The probability of each level between unrelated records."""
    follows: tuple[int, float] | None = None
    """Another comparison, and the chance that this one agrees between unrelated records once that one does."""
    taught: Floats | None = None
    """For each level, the bits that decisions have added to its weight in the match classes."""

    @cached_property
    def untaught(self) -> Parameters:
        return self if self.taught is None else replace(self, taught=None)

    @cached_property
    def copy_ratios(self) -> Floats:
        """For each class and outcome, the term m / u of its likelihood ratio, which leaves out agreement by chance."""
        frequency = 2 ** (-np.arange(STEPS) / 2)
        # A rare value has fewer near neighbours too, and being near it is never rarer than being equal to it.
        u = np.maximum(self.u[:, None] * np.sqrt(frequency / max(self.u[SAME], 1e-30)), frequency)
        # A swap shows in two fields, and must not be held against the pair twice.
        u[SAME], u[SWAPPED] = frequency, frequency / 10
        if self.comparison.part == "words":
            # For words, the step is a cap on the weight and not a term frequency: see `Model.cap_words`.
            u[FIRST_GRADE:] = np.maximum(self.u[FIRST_GRADE:, None], self.m[0, FIRST_GRADE:, None] * frequency[::-1])
        ratios = self.m[:, :, None] / u.clip(1e-30, 1)
        if self.comparison.is_title:
            ratios[:, FIRST_GRADE:-1] = self._likeness_ratios(ratios[0, SAME, ::TITLE_STEPS])
        ratios[:, -1] = 0
        return ratios.reshape(len(CLASSES), -1)

    def _likeness_ratios(self, of_equal: Floats) -> Floats:
        """Interpolated between the levels of a title, and scaled so that no likeness outweighs being equal."""
        knots = np.log(self.m[:, FIRST_GRADE:-1] / self.u[FIRST_GRADE:-1] + 1e-9)
        places = (np.arange(knots.shape[1] * TITLE_STEPS) + 0.5) / TITLE_STEPS - 0.5
        lines = np.exp([np.interp(places, np.arange(len(row)), row) for row in knots])[:, :, None]
        return (lines * (of_equal / lines[0]).clip(max=1)).reshape(len(knots), -1, STEPS)

    @cached_property
    def ratios(self) -> Floats:
        """For each class and outcome, the likelihood ratio against unrelated records."""
        ratios = (self.copy_ratios + self.m[:, -1:]).clip(1e-12)
        ratios[:, :STEPS] = 1
        if self.taught is not None:
            ratios[:MATCHING] *= np.repeat(2**self.taught, STEPS)
        return ratios

    @cached_property
    def bits(self) -> Floats:
        """`ratios` as logarithms, with a row per outcome."""
        return np.log2(self.ratios.T).astype(np.float32, order="C")

    @cached_property
    def best_bits(self) -> Floats:
        """`bits` for rough outcomes: the first grade is as good for a match as any, and as bad for a near miss."""
        bits = self.bits.reshape(-1, STEPS, len(CLASSES)).copy()
        bits[FIRST_GRADE, :, :MATCHING] = bits[FIRST_GRADE:, :, :MATCHING].max(axis=0)
        bits[FIRST_GRADE, :, MATCHING:] = bits[FIRST_GRADE:, :, MATCHING:].min(axis=0)
        return bits.reshape(-1, len(CLASSES))


@dataclass
class Model:
    parameters: list[Parameters]
    rates: Floats
    """For each class and pair of sources, the prior odds against unrelated, times the number of records."""
    rules: list[BlockingRule] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)
    """The fields that say nothing about identity, and so are not among `parameters`."""
    held_back: dict[str, int] = field(default_factory=dict)
    """For each field that alone keeps many pairs apart, about how many."""
    subsidiary_words: list[str] = field(default_factory=list)
    """Added to a company's name, each of these makes the name of another company."""

    def compare(self, profile: Profile, left: Ints, right: Ints) -> Outcomes:
        """The comparison vectors that pairs are scored by."""
        return self.cap_words(self.discount(compare(profile, left, right, subsidiary_words=self.subsidiary_words)))

    def cap_words(self, outcomes: Outcomes) -> Outcomes:
        """A title's likeness and words together weigh no more than an equal title would."""
        for at, own in enumerate(self.parameters):
            if own.comparison.is_title:
                rows = np.flatnonzero(outcomes[at + 1])
                alike, bits = outcomes[at, rows], own.untaught.bits[:, 0]
                room = bits[SAME * STEPS + alike % TITLE_STEPS * TITLE_STEPS] - bits[alike]
                outcomes[at + 1, rows] += STEPS - 1 - (2 * room).clip(0, STEPS - 1).astype(np.uint16)
        return outcomes

    def discount(self, outcomes: Outcomes) -> Outcomes:
        """Make an agreement no rarer than it is given another comparison, so that one fact counts once."""
        comparisons = [own.comparison for own in self.parameters]
        for row, own in zip(outcomes, self.parameters, strict=True):
            if own.follows:
                leader, chance = own.follows
                _cap_rarity(row, own.comparison, chance, outcomes[leader] // STEPS == SAME)
            for finer, comparison in zip(outcomes, comparisons, strict=True):
                if comparison.prior.name in SPOTS and own.comparison.prior.name == "area":
                    _cap_rarity(row, own.comparison, SAME_AREA_IF_NEAR, weak_levels(comparison.scale)[finer // STEPS])
        return outcomes

    def class_bits(self, outcomes: Outcomes, rough: Container[int] = ()) -> Floats:
        """For each class and pair, the evidence of all comparisons. `rough` are the rows whose outcomes are."""
        total = np.zeros((outcomes.shape[1], len(CLASSES)), dtype=np.float32)
        for at, (row, own) in enumerate(zip(outcomes, self.parameters, strict=True)):
            if row.any():
                total += (own.best_bits if at in rough else own.bits).take(row, axis=0)
        return total.T

    def limit(self, odds: Floats, present: Flags) -> Floats:
        """Hold back pairs that share just one field of a kind that strangers share too, however rare its value."""
        comparisons = [own.comparison for own in self.parameters]
        support = np.array([0 if c.qualifies else 1 if c.prior.strangers >= 1 else 2 for c in comparisons], np.int16)
        is_thin = (present * support[:, None]).sum(axis=0, dtype=np.int16) < min(int(support.sum()), 2)
        return np.where(is_thin, odds.clip(max=MOST_THIN_ODDS), odds)

    def rates_between(self, one: Ints, other: Ints) -> Floats:
        """For each class, the rates of pairs from sources `one` and `other`."""
        return self.rates.reshape(len(CLASSES), -1).take(one * self.rates.shape[1] + other, axis=1)

    @staticmethod
    def class_odds(bits: Floats, rates: Floats, population: int) -> Floats:
        """The odds of each class against unrelated."""
        return np.exp2(bits.clip(-MOST_BITS, MOST_BITS), dtype=np.float64, order="C") * rates / population


def _cap_rarity(outcomes: Outcomes, comparison: Comparison, frequency: float, where: Flags) -> None:
    level = outcomes // STEPS
    has_rarity = level == SAME if comparison.is_title else level >= SAME
    np.copyto(outcomes, np.minimum(outcomes, level * STEPS + step_of(frequency)), where=where & has_rarity)


def step_of(frequency: float) -> int:
    return round(-2 * float(np.log2(max(frequency, 2 ** ((1 - STEPS) / 2)))))


def match_odds(class_odds: Floats) -> Floats:
    return class_odds[:MATCHING].sum(axis=0) / (1 + class_odds[MATCHING:].sum(axis=0))
