"""What was learned, and its form as a table."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement, permutations
from typing import Any

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.scoring import levels
from onefold.scoring.aspects import Aspect, aspects_of
from onefold.scoring.blocking import Pass
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS, SWAPPED, Cells, level_names
from onefold.scoring.priors import CLASSES, MATCHING

MODEL_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("topic", "subject", "detail")]
    + [(name, pa.float64()) for name in ("weight", *CLASSES, "chance")]
    + [("max_records", pa.int64())]
)
NEAREST = "nearest in spelling"


@dataclass
class Evidence:
    """What the levels of one aspect say."""

    aspect: Aspect
    shares: Floats
    """For each class, the share of each level."""
    chance: Floats
    """The share of each level among unrelated records."""
    follows: tuple[int, float] | None = None
    """Another aspect, and the chance that this one agrees between unrelated records once that one does."""

    @cached_property
    def taken_over(self) -> Floats:
        """For each class and cell, how much likelier than chance the cell is through the value being taken over."""
        share_of_value = 2 ** (-np.arange(STEPS) / 2)
        chance = np.maximum(self.chance[:, None] * np.sqrt(share_of_value / self.chance[SAME]), share_of_value)
        chance[[SAME, SWAPPED]] = share_of_value
        ratios = self.shares[:, :, None] / chance.clip(max=1)
        if self.aspect.trait.scale is levels.TEXTS:
            # Likeness is continuous, so the ratio is drawn as a line through the middles of the levels.
            knots = np.log(self.shares[:, FIRST_GRADE:-1] / self.chance[FIRST_GRADE:-1] + 1e-9)
            places = np.arange(knots.shape[1] * STEPS) / STEPS - 0.5
            lines = [np.interp(places, np.arange(len(row)), row) for row in knots]
            ratios[:, FIRST_GRADE:-1] = np.exp(lines).reshape(len(knots), -1, STEPS)
        ratios[:, -1] = 0
        return ratios.reshape(len(CLASSES), -1)

    @cached_property
    def ratios(self) -> Floats:
        """For each class and cell, how much likelier the cell is than between unrelated records."""
        ratios = self.taken_over + self.shares[:, -1:]
        ratios[:, :STEPS] = 1
        return ratios

    @cached_property
    def bits(self) -> Floats:
        """`ratios` as logarithms, with a row per cell."""
        return np.log2(self.ratios.T).astype(np.float32, order="C")

    @cached_property
    def best_bits(self) -> Floats:
        """`bits` for rough cells: the first grade is as good for a match as any, and as bad for the other classes."""
        bits = self.bits.reshape(-1, STEPS, len(CLASSES)).copy()
        if self.aspect.trait.scale.least_resemblance is not None:
            bits[FIRST_GRADE, :, :MATCHING] = bits[FIRST_GRADE:, :, :MATCHING].max(axis=0)
            bits[FIRST_GRADE, :, MATCHING:] = bits[FIRST_GRADE:, :, MATCHING:].min(axis=0)
        return bits.reshape(-1, len(CLASSES))


@dataclass
class Model:
    evidence: list[Evidence]
    rates: Floats
    """For each pair of sources and class, its odds against unrelated, times the number of records."""
    passes: list[Pass]

    def discount(self, cells: Cells) -> Cells:
        """Make an agreement no rarer than it is given the aspect that it follows, so that it does not count twice."""
        for row, evidence in zip(cells, self.evidence, strict=True):
            if evidence.follows:
                leader, chance = evidence.follows
                step = round(-2 * np.log2(chance))
                level = row // STEPS
                implied = (cells[leader] // STEPS == SAME) & (level > 0)
                if evidence.aspect.trait.scale is levels.TEXTS:
                    implied &= level == SAME
                row[implied] = np.minimum(row, level * STEPS + step)[implied]
        return cells

    def class_bits(self, cells: Cells, rough: bool = False) -> Floats:
        """For each pair and class, the evidence of all aspects."""
        total = np.zeros((cells.shape[1], len(CLASSES)), dtype=np.float32)
        for row, evidence in zip(cells, self.evidence, strict=True):
            total += (evidence.best_bits if rough else evidence.bits).take(row, axis=0)
        return total

    def class_odds(self, bits: Floats, one: Ints, other: Ints, population: int) -> Floats:
        """The odds of each class against unrelated, for pairs from sources `one` and `other`."""
        return np.exp2(bits.clip(-900, 900), dtype=np.float64) * self.rates[one, other] / population


def match_odds(class_odds: Floats) -> Floats:
    return class_odds[:, :MATCHING].sum(axis=1) / (1 + class_odds[:, MATCHING:].sum(axis=1))


def to_table(model: Model, entity: Entity) -> pa.Table:
    rows: list[dict[str, Any]] = []

    def add(topic: str, subject: str, detail: str | None, by_class: Any = (), **more: Any) -> None:
        rows.append(
            {"topic": topic, "subject": subject, "detail": detail} | dict(zip(CLASSES, by_class, strict=False)) | more
        )

    for evidence in model.evidence:
        name, usual = evidence.aspect.name, min(round(-2 * np.log2(evidence.chance[SAME])), STEPS - 1)
        for level, detail in list(enumerate(level_names(evidence.aspect.trait.scale)))[SAME:]:
            if evidence.shares[0, level]:
                is_likeness = evidence.aspect.trait.scale is levels.TEXTS and level != SAME
                weight = round(float(evidence.bits[level * STEPS + (STEPS // 2 if is_likeness else usual), 0]), 2)
                add("level", name, detail, evidence.shares[:, level], chance=evidence.chance[level], weight=weight)
        if evidence.follows:
            add("follows", name, model.evidence[evidence.follows[0]].aspect.name, chance=evidence.follows[1])
    for (one, first), (other, second) in combinations_with_replacement(enumerate(entity.sources), 2):
        add("sources", first, second, model.rates[one, other])
    for step in model.passes:
        add("blocking", " + ".join(step.aspects) or NEAREST, None, max_records=step.size)
    return pa.Table.from_pylist(rows, MODEL_SCHEMA)


def from_table(table: pa.Table, entity: Entity) -> Model:
    rows = {(row["topic"], row["subject"], row["detail"]): row for row in table.to_pylist()}

    def by_class(*key: str) -> list[float]:
        if key not in rows:
            raise OnefoldError(
                f"The stored model knows nothing of {key[1]!r} ({key[2]}): the fields or sources have changed since "
                "it was learned. Build once without `frozen` to learn a new one."
            )
        return [rows[key][name] for name in (*CLASSES, "chance")]

    aspects = aspects_of(entity)
    names = [aspect.name for aspect in aspects]
    evidence = []
    for aspect in aspects:
        details = level_names(aspect.trait.scale)
        numbers = np.zeros((len(details), len(CLASSES) + 1))
        for level, detail in enumerate(details):
            if level > SWAPPED or level == SAME or (level == SWAPPED and aspect.trait.kin):
                numbers[level] = by_class("level", aspect.name, detail)
        leaders = [
            (at, rows[key]["chance"])
            for at, name in enumerate(names)
            if (key := ("follows", aspect.name, name)) in rows
        ]
        evidence.append(Evidence(aspect, numbers[:, :-1].T, numbers[:, -1], leaders[0] if leaders else None))
    rates = np.zeros((len(entity.sources), len(entity.sources), len(CLASSES)))
    for (one, first), (other, second) in combinations_with_replacement(enumerate(entity.sources), 2):
        pair = (second, first) if ("sources", second, first) in rows else (first, second)
        rates[one, other] = rates[other, one] = by_class("sources", *pair)[:-1]
    sizes = {subject: row["max_records"] for (topic, subject, _), row in rows.items() if topic == "blocking"}
    used = [name for name in names if any(name in subject for subject in sizes)]
    possible = {" + ".join(chosen) or NEAREST: chosen for width in range(4) for chosen in permutations(used, width)}
    return Model(evidence, rates, [Pass(chosen, sizes[name]) for name, chosen in possible.items() if name in sizes])
