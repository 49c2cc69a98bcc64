"""The model that learning starts from: the table of priors, adapted to what pairs of strangers show."""

from dataclasses import replace

import numpy as np

from onefold.arrays import Floats
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS
from onefold.scoring.comparisons import Comparison, comparisons_of
from onefold.scoring.model import Model, Parameters, step_of
from onefold.scoring.priors import CLASSES, PRIORS, belief, expected_rate
from onefold.scoring.sample import Pairs
from onefold.scoring.totals import Totals

SWAP_ODDS = 0.01
# No more strangers than this share a birthday, even in one school year.
MOST_SHARED = 1 / 365
# So many random pairs are added to each count, so that a few sightings change nothing.
PRIOR_SIGHTINGS = 10
# Strangers at these levels mostly share a name, written two ways; but some have two names, so they count for a part.
NOISE_LEVELS, NOISE_SHARE = ("typo", "shortened"), 0.5


def prior_model(totals: Totals) -> Model:
    kind, comparisons = totals.entity.resolved_kind, comparisons_of(totals.entity)
    parameters = []
    for comparison in comparisons:
        agreement = totals.summaries[comparison.name].agreement
        u = np.array([0, agreement, agreement, *(level.u for level in comparison.scale.levels), 1.0])
        parameters.append(Parameters(comparison, _expected_m(kind, comparison, {}), u))
    roles = {comparison.prior.role for comparison in comparisons if not comparison.qualifies}
    rates = np.array([expected_rate(kind, pair_class, roles) for pair_class in CLASSES], dtype=np.float64)
    return Model(parameters, np.tile(rates[:, None, None], (1, *[len(totals.entity.sources)] * 2)))


def adapted(prior: Model, kind: str, random: Pairs) -> Model:
    """The priors, with two corrections from random pairs.

    A date or identifier that strangers often share, such as the date of an event, counts as a mere detail. And typos
    and dropped words in names are expected among matches as often as they occur among strangers of one name.
    """
    levels, parameters = random.outcomes // STEPS, []
    names = [at for at, own in enumerate(prior.parameters) if own.comparison.prior.role in ("given", "family", "title")]
    last = np.array([len(prior.parameters[at].u) - 1 for at in names], dtype=np.int64)
    are_strangers = (levels[names] == last[:, None]).all(axis=0) & bool(names)
    for own, row, outcomes in zip(prior.parameters, levels, random.outcomes, strict=True):
        comparison, noise = own.comparison, {}
        if comparison.prior.role == "own":
            # One stand-in that many records hold says nothing about the other values.
            is_shared = (row == SAME) & (outcomes % STEPS >= step_of(np.sqrt(MOST_SHARED)))
            if is_shared[are_strangers].sum() - PRIOR_SIGHTINGS > MOST_SHARED * np.count_nonzero(row[are_strangers]):
                detail = comparison.prior._replace(name="shared", role="detail", kept=PRIORS["category"].kept)
                comparison = replace(comparison, prior=detail)
        elif comparison.prior.scale in ("names", "given_names"):
            equal = (row == SAME).sum() + PRIOR_SIGHTINGS
            for name in NOISE_LEVELS:
                noise[name] = NOISE_SHARE * min((row == FIRST_GRADE + comparison.scale.grade_of(name)).sum() / equal, 1)
        parameters.append(replace(own, comparison=comparison, m=_expected_m(kind, comparison, noise)))
    return Model(parameters, prior.rates)


def _expected_m(kind: str, comparison: Comparison, noise: dict[str, float]) -> Floats:
    """For each class, the m probability of each level, from missing (always zero) to different."""
    grades, swapped = comparison.scale.levels, SWAP_ODDS * bool(comparison.prior.kin)
    copies = [max(level.copies, noise.get(level.name, 0)) for level in grades]
    in_copies = np.array([0, comparison.part != "words", swapped, *copies])
    in_variants = np.array([0, 0, 0, *(level.variants for level in grades)])
    copied, varied = np.array([belief(kind, pair_class, comparison.prior)[:2] for pair_class in CLASSES]).T
    taken = np.outer(copied, in_copies / in_copies.sum()) + np.outer(varied, in_variants / max(in_variants.sum(), 1e-9))
    return np.c_[taken, (1 - taken.sum(axis=1)).clip(0)]
