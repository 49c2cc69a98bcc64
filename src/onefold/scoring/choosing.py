"""Choosing the blocking rules. Where one leaves many records out, finer ones add one more comparison."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from onefold.arrays import Floats, Ints
from onefold.scoring.blocking import MAX_WIDTH, BlockingRule
from onefold.scoring.comparisons import comparisons_of
from onefold.scoring.nearest import spelled_comparisons
from onefold.scoring.population import Population

MOST_RULES_BY_WIDTH = (32, 28, 16)
CROWDED = 0.05
# A rule must add this many matches per pair that it adds.
LEAST_YIELD = 0.002


def propose(population: Population, share: float) -> Iterator[tuple[BlockingRule, Ints]]:
    """Every rule that might be of use, with the pairs it finds for a sample."""
    totals = population.totals
    if spelled_comparisons(totals.entity):
        nearest = BlockingRule((), int(np.clip(100_000 // max(totals.representative_count, 1), 5, 30)))
        yield nearest, population.nearest(nearest.size, share)
    usable = [a for a in comparisons_of(totals.entity) if not a.qualifies and totals.summaries[a.name].held]
    usable.sort(key=lambda comparison: (comparison.prior.role == "detail", totals.summaries[comparison.name].agreement))

    crowded: set[tuple[int, ...]] = {()}
    for width, most in zip(range(1, MAX_WIDTH + 1), MOST_RULES_BY_WIDTH, strict=True):
        choices = sorted(combinations(range(len(usable)), width), key=sum)
        choices = [chosen for chosen in choices if crowded.issuperset(combinations(chosen, width - 1))][:most]
        if not choices:
            return
        trials = population.trials([tuple(usable[at].name for at in chosen) for chosen in choices], share)
        for chosen, (occupancy, found) in zip(choices, trials, strict=True):
            if occupancy[max(rule.size for rule in found) + 1 :].sum() > CROWDED * occupancy.sum():
                crowded.add(chosen)
            yield from found.items()


def useful(found_by: dict[BlockingRule, Ints], matches: Floats) -> list[BlockingRule]:
    """Greedy cover of the matches, by matches gained per pair compared. The first rule is kept whatever it finds."""
    covers = dict(found_by)
    worth, is_new = np.where(matches > 0.1, matches, 0), np.ones(len(matches), dtype=bool)
    kept: list[BlockingRule] = []
    while covers:
        # Sorting the records for a rule costs about as much as comparing a hundredth of the candidates.
        yields = {rule: worth[rows].sum() / (is_new[rows].sum() + len(matches) / 100) for rule, rows in covers.items()}
        best = max(yields, key=lambda rule: yields[rule])
        if kept and yields[best] <= LEAST_YIELD * min(1, float(matches.mean()) * 10):
            break
        kept.append(best)
        rows = covers.pop(best)
        worth[rows], is_new[rows] = 0, False
    return kept
