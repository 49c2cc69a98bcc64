"""From keys to a model: draw a bounded sample, fit it, and keep the blocking passes that find its matches."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, scramble, sorted_distinct
from onefold.scoring.aspects import aspects_of, subject_of
from onefold.scoring.blocking import SMALL_BLOCK
from onefold.scoring.choosing import propose, useful
from onefold.scoring.compare import compare
from onefold.scoring.dependence import leaders
from onefold.scoring.fit import Pairs, Sample, fit
from onefold.scoring.model import prior_model
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.population import Population, lots
from onefold.scoring.profile import Profile
from onefold.scoring.table import to_table

# The panel shows what unrelated records look like. The anchors, a part of it, are followed into their blocks.
MAX_PANEL = 30_000
MAX_ANCHORS = 25_000
MAX_PAIRS = 100_000
RANDOM_PAIRS = 20_000
# Below this many candidates, every pass is kept.
CHEAP_CANDIDATES = 200_000
# A sample with fewer matches cannot show which passes the other matches need.
LEAST_MATCHES = 500


def learn(population: Population) -> pa.Table:
    """The model of an entity, as a table of `MODEL_SCHEMA`."""
    totals, entity = population.totals, population.totals.entity
    (subject, _), aspects = subject_of(entity), aspects_of(entity)
    prior = prior_model(subject, aspects, [totals.tallies[a.name].agreement for a in aspects], len(entity.sources))

    def compared(profile: Profile, pairs: Ints) -> Pairs:
        left, right = map(profile.numbering.places, unpack(pairs))
        ends = np.array([left, right])
        return Pairs(ends, profile.sources[ends], prior.discount(compare(profile, left, right)))

    drawn = population.drawn(MAX_PANEL / totals.population)
    panel = drawn.representatives[lots(drawn.numbering.keys(drawn.representatives)) < MAX_PANEL / totals.population]
    shuffled = panel[np.argsort(lots(drawn.numbering.keys(panel)))]
    for evidence, follows in zip(prior.evidence, leaders(drawn, shuffled), strict=True):
        evidence.follows = follows
    random = compared(drawn, _random_pairs(drawn, panel))

    share = min(1, MAX_ANCHORS / totals.population)
    found = dict(propose(population, share))
    with_twins = drawn.numbering.keys(panel[drawn.standing_for[panel] > 1])
    pairs = sorted_distinct(*found.values(), pack(with_twins, with_twins)[lots(with_twins) < share])
    pairs = pairs[totals.may_match(*unpack(pairs))]
    is_cheap = len(pairs) <= CHEAP_CANDIDATES * share
    if len(pairs) > MAX_PAIRS:
        share *= MAX_PAIRS / len(pairs)
        pairs = pairs[lots(pairs >> 32) < share]
    candidates = compared(population.holding(np.concatenate(unpack(pairs))), pairs)
    model, matches = fit(prior, subject, Sample(candidates, random, share, totals))

    passes = list(found) if is_cheap else useful(found, pairs, matches)
    if share < 1 and matches.sum() < LEAST_MATCHES:
        passes += [step for step in found if step.size <= SMALL_BLOCK]
    model.passes = list({step.aspects: step for step in sorted(passes, key=lambda step: step.size)}.values())
    return to_table(model, entity)


def _random_pairs(drawn: Profile, records: Ints) -> Ints:
    """Pairs of keys, drawn evenly over titles, so that a company with many records does not pass for chance."""
    for column in drawn.columns:
        if column.aspect.is_continuous:
            records = records[np.sort(np.unique(column.codes[records], return_index=True)[1])]
    draws = scramble(np.arange(2 * RANDOM_PAIRS if len(records) else 0)) % np.uint64(max(len(records), 1))
    left, right = drawn.numbering.keys(records[draws]).reshape(2, -1)
    return sorted_distinct(pack(left, right)[(left != right) & drawn.totals.may_match(left, right)])
