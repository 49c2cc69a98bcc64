"""Choosing the blocking passes. Where one leaves many records out, finer ones add one more aspect."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from onefold.arrays import Floats, Ints
from onefold.scoring.aspects import aspects_of
from onefold.scoring.blocking import MAX_WIDTH, Pass
from onefold.scoring.nearest import spelled_aspects
from onefold.scoring.population import Population

MOST_PASSES_BY_WIDTH = (32, 28, 16)
CROWDED = 0.05
# A pass must add this many matches per pair that it adds.
LEAST_YIELD = 0.002


def propose(population: Population, share: float) -> Iterator[tuple[Pass, Ints]]:
    """Every pass that might be of use, with the pairs it finds for a sample."""
    totals = population.totals
    if spelled_aspects(totals.entity):
        nearest = Pass((), int(np.clip(100_000 // max(totals.representative_count, 1), 5, 30)))
        yield nearest, population.nearest(nearest.size, share)
    usable = [a for a in aspects_of(totals.entity) if a.part != "numbers" and totals.tallies[a.name].held]
    usable.sort(key=lambda aspect: (aspect.trait.role == "detail", totals.tallies[aspect.name].agreement))

    crowded: set[tuple[int, ...]] = {()}
    for width, most in zip(range(1, MAX_WIDTH + 1), MOST_PASSES_BY_WIDTH, strict=True):
        choices = sorted(combinations(range(len(usable)), width), key=sum)
        choices = [chosen for chosen in choices if crowded.issuperset(combinations(chosen, width - 1))][:most]
        if not choices:
            return
        trials = population.trials([tuple(usable[at].name for at in chosen) for chosen in choices], share)
        for chosen, (occupancy, found) in zip(choices, trials, strict=True):
            if occupancy[max(step.size for step in found) + 1 :].sum() > CROWDED * occupancy.sum():
                crowded.add(chosen)
            yield from found.items()


def useful(found: dict[Pass, Ints], pairs: Ints, matches: Floats) -> list[Pass]:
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
