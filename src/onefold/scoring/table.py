"""A model as a table, to store and to read."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, permutations
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.scoring.blocking import MAX_WIDTH, BlockingRule
from onefold.scoring.compare import FIRST_GRADE, SAME, STEPS, SWAPPED, TITLE_STEPS, level_names
from onefold.scoring.comparisons import Comparison, comparisons_of
from onefold.scoring.model import Model, Parameters, step_of
from onefold.scoring.narrowing import narrowed_entity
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
    rows = [row for own in model.parameters for row in _parameter_rows(own, model)]
    for (one, first), (other, second) in combinations_with_replacement(enumerate(entity.sources), 2):
        rows.append(_row("sources", first, second, **_by_class(model.rates[:, one, other])))
    rows += [_row("blocking", _rule_name(rule.comparisons), None, max_records=rule.size) for rule in model.rules]
    rows += [_row("idle", name, None) for name in model.idle]
    rows += [_row("subsidiary_word", word, None) for word in model.subsidiary_words]
    rows += [_row("holds_back", name, None, max_records=count) for name, count in model.held_back.items()]
    return pa.Table.from_pylist(rows, MODEL_SCHEMA)


def from_table(table: pa.Table | Model, entity: Entity) -> Model:
    """A caller that scores again and again may pass the model that it has read, which keeps its tables of bits."""
    if isinstance(table, Model):
        return table
    rows: Rows = {(row["topic"], row["subject"], row["detail"]): row for row in table.to_pylist()}
    comparisons = comparisons_of(narrowed_entity(entity, idle_in(table)))
    names = [comparison.name for comparison in comparisons]
    parameters = [_read_parameters(rows, comparison, names) for comparison in comparisons]
    rates, rules = _read_rates(rows, list(entity.sources)), _read_rules(rows, names)
    words = sorted(subject for topic, subject, _ in rows if topic == "subsidiary_word")
    return Model(parameters, rates, rules, idle_in(table), subsidiary_words=words)


def idle_in(table: pa.Table) -> list[str]:
    return sorted(table.filter(pc.field("topic") == "idle")["subject"].to_pylist())


def _row(topic: str, subject: str, detail: str | None, **numbers: float) -> Row:
    return {"topic": topic, "subject": subject, "detail": detail, **numbers}


def _by_class(numbers: Floats) -> Row:
    return dict(zip(CLASSES, numbers, strict=True))


def _rule_name(comparisons: tuple[str, ...]) -> str:
    return " + ".join(comparisons) or NEAREST


def _stored_levels(comparison: Comparison) -> list[tuple[int, str]]:
    levels = list(enumerate(level_names(comparison.scale)))[SAME:]
    if comparison.part == "words":
        return levels[FIRST_GRADE - SAME : -1]
    return [(level, name) for level, name in levels if level != SWAPPED or comparison.prior.kin]


def _parameter_rows(own: Parameters, model: Model) -> Iterator[Row]:
    comparison = own.comparison
    for level, detail in _stored_levels(comparison):
        step = 0 if comparison.part == "words" else step_of(own.u[SAME])
        if comparison.is_title and level != SAME:
            step = STEPS // 2 + step // TITLE_STEPS
        weight = round(float(own.bits[level * STEPS + step, 0]), 2)
        m = _by_class(own.m[:, level])
        yield _row("level", comparison.name, detail, weight=weight, chance=own.u[level], **m)
        if own.taught is not None and own.taught[level]:
            yield _row("taught", comparison.name, detail, weight=own.taught[level])
    if own.follows:
        leader, chance = own.follows
        yield _row("follows", comparison.name, model.parameters[leader].comparison.name, chance=chance)


def _read_parameters(rows: Rows, comparison: Comparison, names: list[str]) -> Parameters:
    numbers = np.zeros((len(level_names(comparison.scale)), len(CLASSES) + 1))
    taught, row = np.zeros(len(numbers)), None
    for level, detail in reversed(_stored_levels(comparison)):
        # A level that is newer than the model was split from the next one, and counts as that one did.
        if (row := rows.get(("level", comparison.name, detail), row)) is None:
            raise OnefoldError(
                f"The scoring model has no level {detail!r} for {comparison.name!r}: it was learned for other fields, "
                "or for another order of them. Learn a new one."
            )
        numbers[level] = [row[column] for column in (*CLASSES, "chance")]
        taught[level] = rows.get(("taught", comparison.name, row["detail"]), {"weight": 0})["weight"]
    leaders = [
        (at, rows[key]["chance"])
        for at, name in enumerate(names)
        if (key := ("follows", comparison.name, name)) in rows
    ]
    follows = leaders[0] if leaders else None
    return Parameters(comparison, numbers[:, :-1].T, numbers[:, -1], follows, taught if taught.any() else None)


def _read_rates(rows: Rows, sources: list[str]) -> Floats:
    """A source that came after the model takes the median of the others."""
    known = {key[1:]: [row[kind] for kind in CLASSES] for key, row in rows.items() if key[0] == "sources"}
    usual = np.median(list(known.values()), axis=0)
    rates = [[known.get((one, other), known.get((other, one), usual)) for other in sources] for one in sources]
    return np.ascontiguousarray(np.array(rates).transpose(2, 0, 1))


def _read_rules(rows: Rows, names: list[str]) -> list[BlockingRule]:
    sizes = {subject: row["max_records"] for (topic, subject, _), row in rows.items() if topic == "blocking"}
    # A field's own name may hold a plus sign, so the rules are recognised and not parsed.
    used = [name for name in names if any(name in subject for subject in sizes)]
    possible = (chosen for width in range(MAX_WIDTH + 1) for chosen in permutations(used, width))
    return [BlockingRule(chosen, sizes[_rule_name(chosen)]) for chosen in possible if _rule_name(chosen) in sizes]
