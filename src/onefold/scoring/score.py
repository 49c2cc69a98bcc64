"""Apply a model to pairs of records."""

from collections.abc import Container

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints
from onefold.declaration.entity import Entity
from onefold.scoring.compare import STEPS, Outcomes, compare, regrade
from onefold.scoring.evidence import evidence_columns
from onefold.scoring.model import Model, match_odds
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.profile import Profile
from onefold.scoring.table import from_table

# Weaker pairs than this are of no use to a reviewer, and seldom join groups that match as wholes.
LEAST_SCORE = 0.02
# So few are compared sooner in one go than in stages.
FEW_PAIRS = 2000


def score(profile: Profile, candidates: Ints, model: Model) -> pa.Table:
    """The pairs worth keeping among some packed candidates. No pair's result depends on the others."""
    left, right = map(profile.numbering.places, unpack(candidates))
    possible = profile.may_match(left, right) | (left == right)
    left, right = left[possible], right[possible]
    if profile.corpus.columns or len(left) < FEW_PAIRS:
        outcomes = model.compare(profile, left, right)
    else:
        left, right, outcomes = _promising_pairs(profile, model, left, right)
    least = np.where(left == right, min_probability(profile.entity), LEAST_SCORE)
    return _scored(profile, model, left, right, outcomes, least)


def compare_pairs(profile: Profile, model: pa.Table, left: Ints, right: Ints) -> pa.Table:
    """The columns of `score` for any pairs of records, in the order given. `profile` is without idle fields."""
    learned = from_table(model, profile.entity)
    left, right = map(profile.numbering.places, unpack(pack(np.asarray(left), np.asarray(right))))
    return _scored(profile, learned, left, right, learned.compare(profile, left, right), least=0)


def min_probability(entity: Entity) -> float:
    return entity.scoring.min_probability if entity.scoring else 0.5


def _promising_pairs(profile: Profile, model: Model, left: Ints, right: Ints) -> tuple[Ints, Ints, Outcomes]:
    """The pairs that may be worth keeping, compared. Edit distances are slow, so a pair drops out as soon as it can.

    Names are graded first: they repeat, which makes them cheap, and they tell relatives apart.
    """
    rough = {at for at, column in enumerate(profile.columns) if column.comparison.scale.is_slow}
    names = {at for at in rough if profile.columns[at].comparison.prior.role in ("given", "family")}
    outcomes = compare(profile, left, right, rough=True)
    for graded in filter(None, (names, rough - names)):
        rows = np.flatnonzero(match_odds(_class_odds(profile, model, left, right, outcomes, rough)) >= LEAST_SCORE)
        left, right, outcomes, rough = left[rows], right[rows], outcomes.take(rows, axis=1), rough - graded
        for at in graded:
            regrade(profile, profile.columns[at], left, right, outcomes[at])
    return left, right, model.discount(outcomes)


def _class_odds(
    profile: Profile, model: Model, left: Ints, right: Ints, outcomes: Outcomes, rough: Container[int] = ()
) -> Floats:
    """Bounds that favour a match, if any rows of outcomes are `rough`."""
    rates = model.rates_between(profile.sources[left], profile.sources[right])
    return model.class_odds(model.class_bits(outcomes, rough), rates, profile.totals.population)


def _scored(
    profile: Profile, model: Model, left: Ints, right: Ints, outcomes: Outcomes, least: Floats | float
) -> pa.Table:
    class_odds = _class_odds(profile, model, left, right, outcomes)
    odds = model.limit(match_odds(class_odds), outcomes >= STEPS)
    scores = odds / (1 + odds)
    kept = np.flatnonzero(scores >= least)
    left, right = profile.numbering.keys(left[kept]), profile.numbering.keys(right[kept])
    entity = profile.entity
    fields = [name for name in entity.fields if name in entity.matched or name in model.idle]
    evidence = evidence_columns(model, entity, fields, outcomes.take(kept, axis=1), class_odds[:, kept], odds[kept])
    return pa.table({"left_key": left, "right_key": right, "score": scores[kept]} | evidence)
