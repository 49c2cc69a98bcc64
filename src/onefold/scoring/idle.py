"""Fields that say nothing about identity, and fields that alone keep many likely matches apart."""

from collections.abc import Iterator

import numpy as np

from onefold.arrays import Flags, Floats, Ints
from onefold.scoring.compare import MISSING, SAME, STEPS, Outcomes, weak_levels
from onefold.scoring.em import lenient
from onefold.scoring.model import Model, Parameters, match_odds
from onefold.scoring.sample import Pairs, Sample

LIKELY_ODDS = 4
# A field is judged only on this many likely matches, and this many for each record.
LEAST_PAIRS = 15
LEAST_PAIRS_PER_RECORD = 0.01
# Chance explains a count that is within so many standard errors, and this share, of the expected one.
ERRORS = 3.5
TOLERANCE = 0.25
# Records are otherwise equal if they agree on this many comparisons, and differ in nothing but details.
LEAST_REPEATED = 3
# This share of the records, or of the merges made, is many.
MANY = 0.25


def idle_fields(prior: Model, sample: Sample) -> list[str]:
    """The fields on which likely matches agree as strangers do, or which describe a row and not its entity."""
    pairs, found = sample.candidates, []
    levels, roles = pairs.outcomes // STEPS, np.array([own.comparison.prior.role for own in prior.parameters])
    identifying = levels[~np.isin(roles, ("detail", "words", "sex"))]
    is_repeat = (identifying <= SAME).all(axis=0) & ((identifying == SAME).sum(axis=0) >= LEAST_REPEATED)
    for at, is_likely in _likely_without(prior, sample, lenient(prior, pairs.outcomes), ("own", "detail")):
        own = prior.parameters[at]
        if roles[at] == "own":
            # A birth date that tells many fathers from their sons looks idle too, until another such field agrees.
            is_likely &= (levels[(roles == "own") & (np.arange(len(roles)) != at)] == SAME).any(axis=0)
        is_likely &= levels[at] > MISSING
        if is_likely.sum() < LEAST_PAIRS_PER_RECORD * sample.matchable:
            continue
        is_likely &= sample.found_without(own.comparison)
        if is_likely.sum() < LEAST_PAIRS:
            continue
        agrees_more, agrees_less = _against_chance(levels[at][is_likely], pairs.across[is_likely], sample.random, at)
        is_chance = not agrees_more and own.bits[pairs.outcomes[at][is_likely], 0].sum() < 0
        # Agreeing less than by chance, it tells variants apart, as a size does.
        if not agrees_less and (is_chance or _describes_the_row(own, levels[at][is_likely & is_repeat], sample)):
            found.append(own.comparison.field)
    # With no other field, there would be nothing left to match on.
    return sorted(found) if len(found) < len({own.comparison.field for own in prior.parameters}) else []


def _describes_the_row(own: Parameters, levels: Ints, sample: Sample) -> bool:
    """Whether it mostly differs between many records that are otherwise equal, as the titles of someone's works do."""
    differs = weak_levels(own.comparison.scale)[levels] | (levels == len(own.u) - 1)
    return bool(differs.sum() > max((1 - MANY) * len(levels), MANY * sample.matchable))


def _against_chance(levels: Ints, across: Flags, random: Pairs, at: int) -> tuple[bool, bool]:
    """Whether plainly more pairs reach some level than would by chance, and whether plainly fewer do.

    Chance is taken within and across sources apart, as two sources may write a field in ways that never agree.
    """
    expected, variance = np.zeros((2, STEPS))
    for stratum in (False, True):
        by_chance = random.outcomes[at][(random.across == stratum) & (random.outcomes[at] >= STEPS)] // STEPS
        count, drawn = (across == stratum).sum(), max(len(by_chance), 1)
        share = np.cumsum(np.bincount(by_chance, minlength=STEPS)) / drawn
        expected += count * share
        variance += count * (share + 1 / drawn) * (1 - share).clip(0) * (1 + count / drawn)
    seen = np.cumsum(np.bincount(levels, minlength=STEPS))
    noise = ERRORS * np.sqrt(variance + 1) + TOLERANCE * np.minimum(expected, len(levels) - expected)
    hardly_ever = seen[SAME] + 1 < expected[SAME] / 5
    return bool((seen > expected + noise).any()), bool(hardly_ever or (seen < expected - noise).any())


def held_back(prior: Model, sample: Sample, matches: Floats) -> dict[str, int]:
    """For each field that is not a name or a place: about how many pairs it alone keeps apart, if they are many."""
    found = {}
    for at, is_likely in _likely_without(prior, sample, sample.candidates.outcomes, ("own", "contact", "detail")):
        own, row = prior.parameters[at], sample.candidates.outcomes[at]
        count = int((is_likely & (matches < 0.5) & (own.bits[row, 0] < 0)).sum())
        if count >= max(LEAST_PAIRS, MANY * float(matches.sum()), LEAST_PAIRS_PER_RECORD * sample.matchable):
            found[own.comparison.field] = round(count / sample.share)
    return found


def _likely_without(
    prior: Model, sample: Sample, outcomes: Outcomes, roles: tuple[str, ...]
) -> Iterator[tuple[int, Flags]]:
    """For each field of these roles: the place of its comparison, and which pairs are likely matches without it."""
    fields = sample.totals.entity.fields
    bits, rates = prior.class_bits(outcomes), prior.rates[:, 0, :1]
    for at, own in enumerate(prior.parameters):
        if own.comparison.prior.role in roles and not own.comparison.part and not fields[own.comparison.field].unique:
            rest = bits - own.bits.take(outcomes[at], axis=0).T
            yield at, match_odds(prior.class_odds(rest, rates, sample.totals.population)) >= LIKELY_ODDS
