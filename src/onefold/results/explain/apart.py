"""What keeps two records in different entities."""

from collections import deque
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import flatten
from onefold.keys.parents import PARENT_KEY
from onefold.pipeline.inputs import read_overrides
from onefold.results.explain.rules import rule_verdicts
from onefold.results.explain.wording import evidence_lines, quoted
from onefold.results.glossary import REFUSALS
from onefold.results.reader import SIDES, Record, Results
from onefold.rules.veto import MOST_VALUES, Veto, vetoing_fields

REFUSED_LINKS_SHOWN = 5
Members = list[list[Record]]
"""The records of each of the two entities."""


def why_apart(results: Results, one: Record, other: Record) -> Iterator[str]:
    members = [results.members(record.entity_id) for record in (one, other)]
    keys = [results.keys([record]).to_pylist()[0] for record in (one, other)]
    yield from _refused_links(results, one, other, members)
    yield from _overrides(results, members)
    yield from _constraints(results, members)
    yield from _ancestors(results, members)
    for record, row in zip((one, other), keys, strict=True):
        ignored = dict.fromkeys((each["field"], each["value"], each["reason"]) for each in row["_ignored"] or [])
        for field, value, reason in ignored:
            is_scored = results.entity.scoring and row.get(f"_loose_{field}") and not isinstance(row[field], list)
            use = "counts in scoring, but for no rule" if is_scored else "is no evidence"
            yield f"  {field} {value!r} of {record} {use}: {reason}."
    yield from rule_verdicts(results, *keys)
    yield from _vetoes(results, members)
    if results.entity.scoring:
        yield from _score(results, one, other)
    if results.entity.passes:
        yield "  No pass put them in one block with a score at or above the threshold."


def _refused_links(results: Results, one: Record, other: Record, members: Members) -> Iterator[str]:
    records = {record.record_key: record for side in members for record in side}
    links = results.links_around(one, other).filter(pc.field("refused_because").is_valid())
    pairs = {
        (records[left], records[right])
        for left, right in zip(links["left_key"].to_pylist(), links["right_key"].to_pylist(), strict=True)
        if right in records
    }
    for left, right in sorted(pairs, key=lambda pair: (set(pair) != {one, other}, str(pair)))[:REFUSED_LINKS_SHOWN]:
        link = results.links_between(left, right)[0]
        because = link["refused_because"]
        yield f"  The link {left} = {right} by {link['reason']} was refused ({because}): {REFUSALS[because]}."


def _overrides(results: Results, members: Members) -> Iterator[str]:
    if not results.has("overrides"):
        return
    first, second = ({str(record) for record in side} for side in members)
    for row in read_overrides(results.step("overrides"), results.entity).to_pylist():
        pair = {f"{row[f'{side}_source']}:{row[f'{side}_record_id']}" for side in SIDES}
        if pair & first and pair & second:
            yield f"  An override says that {' and '.join(sorted(pair))} are {row['decision']}."


def _constraints(results: Results, members: Members) -> Iterator[str]:
    for name, source in results.entity.sources.items():
        held = [[record for record in side if record.source_name == name] for side in members]
        if source.duplicate_free and all(held):
            yield f"  {name} is duplicate-free, and the entities hold {held[0][0]} and {held[1][0]}."
    for name, field in results.entity.fields.items():
        if field.unique:
            one, other = (set(flatten(results.keys(side, [name])[name])[1].to_pylist()) for side in members)
            if one - other and other - one:
                yield f"  {name} is unique, and the entities hold {min(one - other)!r} and {min(other - one)!r}."


def _ancestors(results: Results, members: Members) -> Iterator[str]:
    """The nearest ancestor that a record of one entity has in the other."""
    if not results.entity.parent:
        return
    links = results.step("keys").read(["record_key", PARENT_KEY], f"{PARENT_KEY} is not null")
    parent_of = dict(zip(*links.to_pydict().values(), strict=True))
    for lower, upper in (members, members[::-1]):
        above = {record.record_key: record for record in upper}
        climbers = deque((record, record.record_key) for record in lower)
        seen = {key for _, key in climbers}
        while climbers:
            record, key = climbers.popleft()
            if (parent := parent_of.get(key)) in above:
                relation = "the parent" if key == record.record_key else "an ancestor"
                yield f"  {above[parent]} is {relation} of {record} by {results.entity.parent}, so they never merge."
                break
            if parent is not None and parent not in seen:
                seen.add(parent)
                climbers.append((record, parent))


def _vetoes(results: Results, members: Members) -> Iterator[str]:
    """For each field under `unless_different`, a value of each entity that the build's own veto tells apart."""
    if not (columns := vetoing_fields(results.entity)):
        return
    first, second = (results.keys(side, ["record_key", *columns]).sort_by("record_key") for side in members)
    for rule in results.entity.rules:
        for name in rule.unless_different:
            one, other = _unshared_values(first, second, name), _unshared_values(second, first, name)
            keys = pa.concat_tables([one, other])
            left, right = np.indices((len(one), len(other))).reshape(2, -1)
            right += len(one)
            refused = np.flatnonzero(Veto(keys, results.entity, [name], left, right).refuses(left, right))
            if len(refused):
                values = " and ".join(quoted(keys[name][rows[refused[0]]].as_py()) for rows in (left, right))
                yield f"  Rule {rule.name} holds unless {name} differs, and the entities hold {values}."


def _unshared_values(keys: pa.Table, others: pa.Table, field: str) -> pa.Table:
    """One row of `keys` for each value of the field that `others` lacks."""
    shared = set(map(quoted, others[field].to_pylist()))
    rows = {text: row for row, text in enumerate(map(quoted, keys[field].to_pylist())) if text not in shared}
    return keys.take(pa.array([rows[text] for text in sorted(rows)[:MOST_VALUES]], pa.int64()))


def _score(results: Results, one: Record, other: Record) -> Iterator[str]:
    """The build stores few of the pairs that it leaves apart, so this one is scored now, with the build's model."""
    from onefold.pipeline.model import parameters_of
    from onefold.pipeline.population import population_of
    from onefold.scoring import compare_pairs, idle_in

    population = population_of(results.step("keys"), results.plan)
    model, ends = parameters_of(results.step("current_model").read()), np.array([one.record_key, other.record_key])
    (pair,) = compare_pairs(population.without(idle_in(model)).holding(ends), model, ends[:1], ends[1:]).to_pylist()
    yield f"  Their score is {pair['score']:.3f}."
    yield from evidence_lines(results, pair, one, other)
