"""Fields that say nothing about identity, and fields that alone keep many likely matches apart."""

from collections.abc import Iterator

import numpy as np

from onefold.arrays import Flags, Floats, Ints
from onefold.scoring.compare import SAME, STEPS
from onefold.scoring.em import lenient
from onefold.scoring.model import Model, match_odds
from onefold.scoring.sample import Pairs, Sample

LIKELY_ODDS = 4
# A field is judged only on this many likely matches, and this many for each record.
LEAST_PAIRS = 15
LEAST_PAIRS_PER_RECORD = 0.01
# Below this concordance, with one standard error added, a field is idle.
IDLE = 0.3
# A field holds back many merges if they are this share of those that are made.
MANY = 0.25


def idle_fields(prior: Model, sample: Sample) -> list[str]:
    """The fields on which likely matches agree no more than strangers do.

    A birth date that tells many fathers from their sons looks the same. So a field that should be a record's own is
    judged only on pairs that share another such field.
    """
    pairs, found = lenient(prior, sample.candidates), []
    owns = [at for at, own in enumerate(prior.parameters) if own.comparison.prior.role == "own"]
    for at, is_likely in _likely_without(prior, sample, pairs, ("own", "detail")):
        if at in owns:
            is_likely &= (pairs.outcomes[[other for other in owns if other != at]] // STEPS == SAME).any(axis=0)
        levels, by_chance = sample.candidates.outcomes[at] // STEPS, sample.random.outcomes[at] // STEPS
        is_likely &= levels > 0
        # Two sources may write a telling field in ways that never agree.
        strata = [(levels[is_likely & (pairs.across == across)], across) for across in (False, True)]
        verdicts = [
            _agrees_by_chance(own, by_chance[(by_chance > 0) & (sample.random.across == across)])
            for own, across in strata
            if len(own) >= LEAST_PAIRS
        ]
        if verdicts and all(verdicts) and is_likely.sum() >= LEAST_PAIRS_PER_RECORD * sample.matchable:
            found.append(prior.parameters[at].comparison.field)
    # With no other field, there would be nothing left to match on.
    return sorted(found) if len(found) < len({own.comparison.field for own in prior.parameters}) else []


def _agrees_by_chance(levels: Ints, by_chance: Ints) -> bool:
    """By Somers' D, as a share of its highest value. Sizes that tell variants apart agree less than by chance."""
    seen, usual = (np.bincount(own, minlength=STEPS) / max(len(own), 1) for own in (levels, by_chance))
    # For each level, the share of random pairs that agree less, minus the share that agree more.
    advantage = usual.sum() - 2 * np.cumsum(usual) + usual
    best = max(advantage[SAME], 1e-9)
    concordance, error = seen @ advantage / best, np.sqrt(usual @ advantage**2 / len(levels)) / best
    return bool(-4 * error - 0.02 <= concordance < IDLE - error)


def held_back(prior: Model, sample: Sample, matches: Floats) -> dict[str, int]:
    """For each field that is not a name or a place: about how many pairs it alone keeps apart, if they are many."""
    found = {}
    for at, is_likely in _likely_without(prior, sample, sample.candidates, ("own", "contact", "detail")):
        own, row = prior.parameters[at], sample.candidates.outcomes[at]
        count = int((is_likely & (matches < 0.5) & (own.bits[row, 0] < 0)).sum())
        if count >= max(LEAST_PAIRS, MANY * matches.sum(), LEAST_PAIRS_PER_RECORD * sample.matchable):
            found[own.comparison.field] = round(count / sample.share)
    return found


def _likely_without(prior: Model, sample: Sample, pairs: Pairs, roles: tuple[str, ...]) -> Iterator[tuple[int, Flags]]:
    """For each field of these roles: the place of its comparison, and which pairs are likely matches without it."""
    fields = sample.totals.entity.fields
    bits, rates = prior.class_bits(pairs.outcomes), prior.rates[:, 0, :1]
    for at, own in enumerate(prior.parameters):
        if own.comparison.prior.role in roles and not own.comparison.part and not fields[own.comparison.field].unique:
            rest = bits - own.bits.take(pairs.outcomes[at], axis=0).T
            yield at, match_odds(prior.class_odds(rest, rates, sample.totals.population)) >= LIKELY_ODDS
