"""What keeps two records in different entities."""

from collections.abc import Iterator
from itertools import compress, islice, product
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import encode, flatten
from onefold.explain.built import Built, Record, Row, shown
from onefold.pipeline.inputs import read_side_table
from onefold.rules.differences import plainly_differ
from onefold.rules.veto import MOST_VALUES

SHOWN = 5
REFUSALS = {
    "override": "an override says that the two sides are different",
    "unique": "the two sides hold different values of a unique field",
    "unless_different": "the two sides plainly differ in a field that the rule names",
    "duplicate_free": "both sides hold a record of a duplicate-free source",
    "one_to_one": "one side has another partner as well",
    "tie": "one side is linked equally well to groups that cannot merge",
    "weak_groups": "the two groups as a whole do not agree",
}


def why_apart(built: Built, one: Record, other: Record) -> Iterator[str]:
    members = [built.records(f"entity_id = {built.crosswalk.literal(r.entity_id)}") for r in (one, other)]
    keys = built.keys(one), built.keys(other)
    yield from _refused_links(built, one, other, members)
    yield from _constraints(built, members)
    for record, row in zip((one, other), keys, strict=True):
        for ignored in row["_ignored"] or []:
            yield f"  {ignored['field']} {ignored['value']!r} of {record} is no evidence: {ignored['reason']}."
    yield from _rules(built, *keys)
    yield from _vetoes(built, members)
    if built.entity.scoring:
        yield from _score(built, one, other)
    if built.entity.passes:
        yield "  No pass put them in one block with a score at or above the threshold."


def _refused_links(built: Built, one: Record, other: Record, members: list[list[Record]]) -> Iterator[str]:
    records = {record.record_key: record for side in members for record in side}
    links = built.links_from(one, other).filter(pc.field("refused_because").is_valid())
    pairs = {
        (records[left], records[right])
        for left, right in zip(links["left_key"].to_pylist(), links["right_key"].to_pylist(), strict=True)
        if right in records
    }
    for left, right in sorted(pairs, key=lambda pair: (set(pair) != {one, other}, str(pair)))[:SHOWN]:
        link = built.reasons(left, right)[0]
        because = link["refused_because"]
        yield f"  The link {left} = {right} by {link['reason']} was refused ({because}): {REFUSALS[because]}."


def _constraints(built: Built, members: list[list[Record]]) -> Iterator[str]:
    first, second = ({str(record) for record in side} for side in members)
    for row in read_side_table(built.step("overrides"), "overrides").to_pylist():
        pair = {f"{row[f'{side}_source']}:{row[f'{side}_record_id']}" for side in ("left", "right")}
        if pair & first and pair & second:
            yield f"  An override says that {' and '.join(sorted(pair))} are {row['decision']}."
    for name, source in built.entity.sources.items():
        held = [[record for record in side if record.source_name == name] for side in members]
        if source.duplicate_free and all(held):
            yield f"  {name} is duplicate-free, and the entities hold {held[0][0]} and {held[1][0]}."
    for name, field in built.entity.fields.items():
        if field.unique:
            one, other = (_values_held(built, name, side) for side in members)
            if not (one <= other or other <= one):
                yield f"  {name} is unique, and the entities hold {min(one - other)!r} and {min(other - one)!r}."


def _values_held(built: Built, field: str, records: list[Record]) -> set[str]:
    keys = built.step("keys").read([field], f"record_key in ({', '.join(str(r.record_key) for r in records)})")
    return set(flatten(keys[field])[1].to_pylist())


def _as_set(key: Any) -> set[str]:
    return set(key) if isinstance(key, list) else {key} - {None}


def _rules(built: Built, one: Row, other: Row) -> Iterator[str]:
    """For each rule, its nearest combination and what stops it."""
    sources = {one["source_name"], other["source_name"]}
    (pair,) = (pair for pair in built.plan.pairs if {pair.left, pair.right} == sources)
    over_shared = built.step("blocks").read(
        ["priority", "over_shared_value"], f"record_key = {one['representative_key']} and over_shared_value is not null"
    )
    for rule in built.entity.rules:
        combinations = [combination for combination in built.plan.combinations if combination.rule == rule.name]
        running = [combination for combination in combinations if combination.priority in pair.runs]
        if not running:
            yield f"  Rule {rule.name} does not run here: {pair.skips[combinations[0].priority]}."
            continue
        failing = {c.priority: _disagreements(c.fields, c.swappable, one, other) for c in running}
        priority = min(failing, key=lambda priority: len(failing[priority]))
        shared = over_shared.filter(pc.field("priority") == pa.scalar(priority))["over_shared_value"]
        if failing[priority]:
            yield f"  Rule {rule.name} fails: {'; '.join(failing[priority])}."
        elif rule.similar:
            values = "; ".join(f"{name} is {shown(one[name])} and {shown(other[name])}" for name in rule.similar)
            limit = f", with no more than {rule.max_shared} others alike" if len(shared) else ""
            yield f"  Rule {rule.name} has equal keys, and needs similar values too{limit}: {values}."
        elif len(shared):
            yield f"  Rule {rule.name} ignores the key {shared[0].as_py()!r}: over {rule.max_shared} records share it."


def _vetoes(built: Built, members: list[list[Record]]) -> Iterator[str]:
    """For each field under `unless_different`, two values of the entities that plainly differ."""
    for rule in built.entity.rules:
        for name in rule.unless_different:
            one, other = (_values_held(built, name, side) for side in members)
            pairs = list(product(sorted(one - other)[:MOST_VALUES], sorted(other - one)[:MOST_VALUES]))
            codes, keys = encode(pa.array([key for pair in pairs for key in pair], pa.string()))
            differ = plainly_differ(built.entity.fields[name], keys, codes[::2], codes[1::2])
            for first, second in islice(compress(pairs, differ), 1):
                yield (
                    f"  Rule {rule.name} holds unless {name} differs, and the entities hold {first!r} and {second!r}."
                )


def _disagreements(fields: list[str], swappable: list[tuple[str, str]], one: Row, other: Row) -> list[str]:
    def agree(name: str, other_name: str) -> bool:
        return bool(_as_set(one[name]) & _as_set(other[other_name]))

    swapped = {name for pair in swappable if agree(*pair) and agree(*pair[::-1]) for name in pair}
    return [
        f"{name} is {shown(one[name])} and {shown(other[name])}" if one[name] and other[name] else f"{name} is missing"
        for name in fields
        if name not in swapped and not agree(name, name)
    ]


def _score(built: Built, one: Record, other: Record) -> Iterator[str]:
    from onefold.pipeline.model import model_in_use
    from onefold.pipeline.population import population_of
    from onefold.scoring import compare_pairs, idle_in

    population = population_of(built.step("keys"), built.plan)
    model, ends = model_in_use(built.step("models"), population), np.array([one.record_key, other.record_key])
    (pair,) = compare_pairs(population.without(idle_in(model)).holding(ends), model, ends[:1], ends[1:]).to_pylist()
    yield f"  Their score is {pair['score']:.3f}."
    yield from built.evidence(pair, one, other)
