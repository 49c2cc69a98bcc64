"""From keys to a model: draw a bounded sample, fit it, and keep the blocking passes that find its matches."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints
from onefold.scoring.aspects import subject_of
from onefold.scoring.blocking import SMALL_BLOCK, Pass, propose
from onefold.scoring.compare import compare
from onefold.scoring.dependence import leaders
from onefold.scoring.fit import Pairs, Sample, fit
from onefold.scoring.model import prior_model
from onefold.scoring.pairs import distinct, pack, unpack
from onefold.scoring.profile import Profile
from onefold.scoring.table import to_table
from onefold.scoring.values import scramble

MAX_ANCHORS = 25_000
MAX_PAIRS = 100_000
RANDOM_PAIRS = 20_000
# Below this many candidates, every pass is kept. Above it, a pass must add this many matches per pair that it adds.
CHEAP_CANDIDATES = 200_000
LEAST_YIELD = 0.002
# A sample with fewer matches cannot show which passes the other matches need.
LEAST_MATCHES = 500


def learn(counted: Profile) -> pa.Table:
    """The model of an entity, as a table of `MODEL_SCHEMA`."""
    entity = counted.entity
    subject, _ = subject_of(entity)
    aspects = [column.aspect for column in counted.columns]
    prior = prior_model(subject, aspects, [column.agreement for column in counted.columns], len(entity.sources))
    for evidence, follows in zip(prior.evidence, leaders(counted), strict=True):
        evidence.follows = follows

    def compared(pairs: Ints) -> Pairs:
        left, right = unpack(pairs)
        return Pairs(left, right, prior.discount(compare(counted, left, right)))

    lots = scramble(np.arange(len(counted.sources))) / 2.0**64
    share = min(1, MAX_ANCHORS / counted.population)
    found = dict(propose(counted, lots < share))
    with_twins = np.flatnonzero((counted.standing_for > 1) & (lots < share))
    pairs = distinct([*found.values(), pack(with_twins, with_twins)])
    pairs = pairs[counted.may_match(*unpack(pairs))]
    is_cheap = len(pairs) <= CHEAP_CANDIDATES * share
    if len(pairs) > MAX_PAIRS:
        share *= MAX_PAIRS / len(pairs)
        pairs = pairs[lots[pairs >> 32] < share]
    sizes = np.bincount(counted.sources[counted.representatives], minlength=len(entity.sources))
    random = compared(_random_pairs(counted))
    sample = Sample(compared(pairs), random, share, counted.sources, sizes, counted.duplicate_free, counted.population)
    model, matches = fit(prior, subject, sample)
    passes = list(found) if is_cheap else _useful_passes(found, pairs, matches)
    if share < 1 and matches.sum() < LEAST_MATCHES:
        passes += [step for step in found if step.size <= SMALL_BLOCK]
    model.passes = list({step.aspects: step for step in sorted(passes, key=lambda step: step.size)}.values())
    return to_table(model, entity)


def _random_pairs(counted: Profile) -> Ints:
    """Pairs of records, drawn evenly over titles, so that a company with many records does not pass for chance."""
    records = counted.representatives
    for column in counted.columns:
        if column.aspect.is_continuous:
            records = records[np.unique(column.codes[records], return_index=True)[1]]
    draws = scramble(np.arange(2 * RANDOM_PAIRS if len(records) else 0)) % np.uint64(max(len(records), 1))
    left, right = records[draws].reshape(2, -1)
    return distinct([pack(left, right)[(left != right) & counted.may_match(left, right)]])


def _useful_passes(found: dict[Pass, Ints], pairs: Ints, matches: Floats) -> list[Pass]:
    """Greedy cover of the matches, by matches gained per pair compared. The first pass is kept whatever it finds."""
    covers = {step: np.flatnonzero(np.isin(pairs, own)) for step, own in found.items()}
    worth, is_new = np.where(matches > 0.1, matches, 0), np.ones(len(pairs), dtype=bool)
    kept: list[Pass] = []
    while covers:
        # Sorting the records for a pass costs about as much as comparing a hundredth of the candidates.
        yields = {step: worth[rows].sum() / (is_new[rows].sum() + len(pairs) / 100) for step, rows in covers.items()}
        best = max(yields, key=lambda step: yields[step])
        if kept and yields[best] <= LEAST_YIELD * min(1, matches.mean() * 10):
            break
        kept.append(best)
        rows = covers.pop(best)
        worth[rows], is_new[rows] = 0, False
    return kept
