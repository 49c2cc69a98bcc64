"""A model as a table, to store and to read."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, permutations
from typing import Any

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.scoring.aspects import Aspect, aspects_of
from onefold.scoring.blocking import MAX_WIDTH, Pass
from onefold.scoring.compare import SAME, STEPS, SWAPPED, level_names
from onefold.scoring.model import Evidence, Model, step_of
from onefold.scoring.priors import CLASSES

MODEL_SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("topic", "subject", "detail")]
    + [(name, pa.float64()) for name in ("weight", *CLASSES, "chance")]
    + [("max_records", pa.int64())]
)
NEAREST = "nearest in spelling"
Row = dict[str, Any]
Rows = dict[tuple[str, str, str | None], Row]


def to_table(model: Model, entity: Entity) -> pa.Table:
    rows = [row for evidence in model.evidence for row in _evidence_rows(evidence, model)]
    for (one, first), (other, second) in combinations_with_replacement(enumerate(entity.sources), 2):
        rows.append(_row("sources", first, second, **_by_class(model.rates[:, one, other])))
    rows += [_row("blocking", _pass_name(step.aspects), None, max_records=step.size) for step in model.passes]
    return pa.Table.from_pylist(rows, MODEL_SCHEMA)


def from_table(table: pa.Table, entity: Entity) -> Model:
    rows: Rows = {(row["topic"], row["subject"], row["detail"]): row for row in table.to_pylist()}
    aspects = aspects_of(entity)
    names = [aspect.name for aspect in aspects]
    evidence = [_read_evidence(rows, aspect, names) for aspect in aspects]
    return Model(evidence, _read_rates(rows, list(entity.sources)), _read_passes(rows, names))


def _row(topic: str, subject: str, detail: str | None, **numbers: float) -> Row:
    return {"topic": topic, "subject": subject, "detail": detail, **numbers}


def _by_class(numbers: Floats) -> Row:
    return dict(zip(CLASSES, numbers, strict=True))


def _pass_name(aspects: tuple[str, ...]) -> str:
    return " + ".join(aspects) or NEAREST


def _stored_levels(aspect: Aspect) -> list[tuple[int, str]]:
    levels = list(enumerate(level_names(aspect.scale)))[SAME:]
    return [(level, name) for level, name in levels if level != SWAPPED or aspect.trait.kin]


def _evidence_rows(evidence: Evidence, model: Model) -> Iterator[Row]:
    aspect = evidence.aspect
    for level, detail in _stored_levels(aspect):
        step = STEPS // 2 if aspect.is_continuous and level != SAME else step_of(evidence.chance[SAME])
        weight = round(float(evidence.bits[level * STEPS + step, 0]), 2)
        shares = _by_class(evidence.shares[:, level])
        yield _row("level", aspect.name, detail, weight=weight, chance=evidence.chance[level], **shares)
    if evidence.follows:
        leader, chance = evidence.follows
        yield _row("follows", aspect.name, model.evidence[leader].aspect.name, chance=chance)


def _read_evidence(rows: Rows, aspect: Aspect, names: list[str]) -> Evidence:
    numbers = np.zeros((len(level_names(aspect.scale)), len(CLASSES) + 1))
    for level, detail in _stored_levels(aspect):
        if (row := rows.get(("level", aspect.name, detail))) is None:
            raise OnefoldError(
                f"The scoring model has no level {detail!r} for {aspect.name!r}: it was learned for other fields, "
                "or for another order of them. Learn a new one."
            )
        numbers[level] = [row[column] for column in (*CLASSES, "chance")]
    leaders = [
        (at, rows[key]["chance"]) for at, name in enumerate(names) if (key := ("follows", aspect.name, name)) in rows
    ]
    return Evidence(aspect, numbers[:, :-1].T, numbers[:, -1], leaders[0] if leaders else None)


def _read_rates(rows: Rows, sources: list[str]) -> Floats:
    """A source that came after the model takes the median of the others."""
    known = {key[1:]: [row[kind] for kind in CLASSES] for key, row in rows.items() if key[0] == "sources"}
    usual = np.median(list(known.values()), axis=0)
    rates = [[known.get((one, other), known.get((other, one), usual)) for other in sources] for one in sources]
    return np.ascontiguousarray(np.array(rates).transpose(2, 0, 1))


def _read_passes(rows: Rows, names: list[str]) -> list[Pass]:
    sizes = {subject: row["max_records"] for (topic, subject, _), row in rows.items() if topic == "blocking"}
    # A field's own name may hold a plus sign, so the passes are recognised and not parsed.
    used = [name for name in names if any(name in subject for subject in sizes)]
    possible = (chosen for width in range(MAX_WIDTH + 1) for chosen in permutations(used, width))
    return [Pass(chosen, sizes[_pass_name(chosen)]) for chosen in possible if _pass_name(chosen) in sizes]
