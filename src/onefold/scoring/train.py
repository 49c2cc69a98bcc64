"""From keys to a model: draw a bounded sample, fit it, and keep the blocking rules that find its matches."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, scramble, sorted_distinct
from onefold.scoring.blocking import SMALL_BLOCK
from onefold.scoring.choosing import propose, useful
from onefold.scoring.compare import compare, find_subsidiary_words
from onefold.scoring.dependence import leaders
from onefold.scoring.em import fit
from onefold.scoring.idle import held_back, idle_fields
from onefold.scoring.model import Model
from onefold.scoring.pairs import NO_PAIRS, pack, unpack
from onefold.scoring.population import Population, draws
from onefold.scoring.profile import Profile
from onefold.scoring.sample import Pairs, Sample
from onefold.scoring.start import adapted, prior_model
from onefold.scoring.table import to_table
from onefold.scoring.teaching import teach

# Two nested samples of records: random pairs are drawn from the panel, and candidate pairs from the anchors' blocks.
MAX_PANEL = 30_000
MAX_ANCHORS = 25_000
MAX_PAIRS = 100_000
RANDOM_PAIRS = 20_000
# Below this many candidates, every rule is kept.
CHEAP_CANDIDATES = 200_000
# A sample with fewer matches cannot show which rules the other matches need.
LEAST_MATCHES = 500


class Drawn(NamedTuple):
    prior: Model
    sample: Sample
    is_cheap: bool


def learn(population: Population, same: Ints = NO_PAIRS, different: Ints = NO_PAIRS) -> pa.Table:
    """The model of an entity, as a table of `MODEL_SCHEMA`. The decisions are pairs of record keys."""
    drawn = _draw(population)
    if idle := idle_fields(drawn.prior, drawn.sample):
        drawn = _draw(population.without(idle))
    prior, sample, is_cheap = drawn
    for pairs in (sample.candidates, sample.random):
        prior.discount(pairs.outcomes)
    model, matches = fit(adapted(prior, sample.totals.entity.resolved_kind, sample.random), sample)

    rules = list(sample.found_by) if is_cheap else useful(sample.found_by, matches)
    if sample.share < 1 and matches.sum() < LEAST_MATCHES:
        rules += [rule for rule in sample.found_by if rule.size <= SMALL_BLOCK]
    model.rules = list({rule.comparisons: rule for rule in sorted(rules, key=lambda rule: rule.size)}.values())
    model.idle, model.held_back = idle, held_back(prior, sample, matches)
    model.subsidiary_words = prior.subsidiary_words
    model.parameters = teach(model, population.without(idle), sample.candidates, same, different)
    return to_table(model, sample.totals.entity)


def _draw(population: Population) -> Drawn:
    totals = population.totals
    prior = prior_model(totals)

    def compared(profile: Profile, pairs: Ints) -> Pairs:
        ends = np.array([profile.numbering.places(keys) for keys in unpack(pairs)])
        return Pairs(
            ends, profile.sources[ends], compare(profile, ends[0], ends[1], subsidiary_words=prior.subsidiary_words)
        )

    held = population.drawn(MAX_PANEL / totals.population)
    panel = held.representatives[draws(held.numbering.keys(held.representatives)) < MAX_PANEL / totals.population]
    shuffled = panel[np.argsort(draws(held.numbering.keys(panel)))]
    for own, follows in zip(prior.parameters, leaders(held, shuffled), strict=True):
        own.follows = follows
    random = compared(held, _random_pairs(held, panel))

    share = min(1, MAX_ANCHORS / totals.population)
    found = dict(propose(population, share))
    repeated = held.numbering.keys(panel[held.standing_for[panel] > 1])
    pairs = sorted_distinct(*found.values(), pack(repeated, repeated)[draws(repeated) < share])
    pairs = pairs[totals.may_match(*unpack(pairs))]
    is_cheap = len(pairs) <= CHEAP_CANDIDATES * share
    if len(pairs) > MAX_PAIRS:
        share *= MAX_PAIRS / len(pairs)
        pairs = pairs[draws(pairs >> 32) < share]
    held = population.holding(np.concatenate(unpack(pairs)))
    candidates = compared(held, pairs)
    prior.subsidiary_words = find_subsidiary_words(held, candidates.ends, candidates.outcomes)
    if prior.subsidiary_words:
        candidates = compared(held, pairs)
    found_by = {rule: _positions(pairs, own[draws(own >> 32) < share]) for rule, own in found.items()}
    return Drawn(prior, Sample(candidates, random, share, totals, found_by), is_cheap)


def _positions(pairs: Ints, sought: Ints) -> Ints:
    """Where the sorted `pairs` hold any of those sought."""
    sought = sorted_distinct(sought)
    places = np.searchsorted(pairs, sought)
    return places[np.r_[pairs, -1][places] == sought]


def _random_pairs(held: Profile, records: Ints) -> Ints:
    """Pairs of keys, drawn evenly over titles, so that a company with many records does not pass for chance."""
    for column in held.columns:
        if column.comparison.is_title:
            records = records[np.sort(np.unique(column.codes[records], return_index=True)[1])]
    picks = scramble(np.arange(2 * RANDOM_PAIRS if len(records) else 0)) % np.uint64(max(len(records), 1))
    left, right = held.numbering.keys(records[picks]).reshape(2, -1)
    return sorted_distinct(pack(left, right)[(left != right) & held.totals.may_match(left, right)])
