"""What each rule did with two records. The verdicts are read from the build's blocks and links, never worked out."""

from collections.abc import Iterator
from typing import NamedTuple

from onefold.declaration.rule import Rule
from onefold.plan.schema import Combination
from onefold.results.explain.wording import quoted
from onefold.results.reader import Results, Row, as_list, numbers


class _Outcomes(NamedTuple):
    """What the build stored about a pair, by the priority of each combination."""

    linked: set[int]
    common_blocks: dict[int, str | None]
    """Where the two have equal keys. The value is that key, if more than `max_shared` records have it."""
    too_many_similar: set[int]


def rule_verdicts(results: Results, one: Row, other: Row) -> Iterator[str]:
    """A line for each rule, given the rows in int_E__keys of two records that are apart."""
    if not results.entity.rules:
        return
    sources = {one["source_name"], other["source_name"]}
    (pair,) = (pair for pair in results.plan.pairs if {pair.left, pair.right} == sources)
    outcomes = _stored_outcomes(results, *sorted([one["representative_key"], other["representative_key"]]))
    for rule in results.entity.rules:
        combinations = [combination for combination in results.plan.combinations if combination.rule == rule.name]
        if running := [combination for combination in combinations if combination.priority in pair.runs]:
            yield f"  Rule {rule.name} {_verdict(rule, running, outcomes, one, other)}."
        else:
            yield f"  Rule {rule.name} does not run here: {pair.skips[combinations[0].priority]}."


def _stored_outcomes(results: Results, left: int, right: int) -> _Outcomes:
    """For two representatives. They are the same one if the records are exact duplicates."""
    columns, both = ["priority", "right_key"], numbers([left, right])
    is_pair = f"left_key = {left} and right_key = {right}"
    links = results.step("rule_links").read(columns, is_pair).to_pylist()
    if results.has("similar"):
        # A row with no right key marks a record that too many others are similar to.
        where = f"({is_pair}) or (left_key in ({both}) and right_key is null)"
        links += results.step("similar").read(columns, where).to_pylist()
    blocks = results.step("blocks").query(f"""
        select priority, min(over_shared_value) as over_shared_value
        from (
            select priority, min(over_shared_value) as over_shared_value from frame where record_key in ({both})
            group by priority, block_key having count(distinct record_key) = {len({left, right})}
        ) as common
        group by priority
    """)
    return _Outcomes(
        linked={link["priority"] for link in links if link["right_key"] is not None},
        common_blocks={block["priority"]: block["over_shared_value"] for block in blocks.to_pylist()},
        too_many_similar={link["priority"] for link in links if link["right_key"] is None},
    )


def _verdict(rule: Rule, combinations: list[Combination], outcomes: _Outcomes, one: Row, other: Row) -> str:
    """How far the rule's most successful combination got."""
    if any(combination.priority in outcomes.linked for combination in combinations):
        return "matches them, but its link was refused"
    for combination in combinations:
        if combination.priority not in outcomes.common_blocks:
            continue
        if combination.similar:
            is_crowded = combination.priority in outcomes.too_many_similar
            limit = f", with no more than {rule.max_shared} others alike" if is_crowded else ""
            values = "; ".join(_both_keys(name, one, other) for name in combination.similar)
            return f"has equal keys, and needs similar values too{limit}: {values}"
        if key := outcomes.common_blocks[combination.priority]:
            return f"ignores the key {key!r}: over {rule.max_shared} records share it"
    fields = min((_fields_to_show(combination, one, other) for combination in combinations), key=len)
    details = (_both_keys(name, one, other) if one[name] and other[name] else f"{name} is missing" for name in fields)
    return f"fails: {'; '.join(details)}"


def _fields_to_show(combination: Combination, one: Row, other: Row) -> list[str]:
    """For a combination that failed, leaves out the fields in which the reader would see the same key twice."""

    def repeats(name: str, other_name: str) -> bool:
        return not set(as_list(one[name])).isdisjoint(as_list(other[other_name]))

    swapped = {name for pair in combination.swappable if repeats(*pair) and repeats(*pair[::-1]) for name in pair}
    return [
        name for name in combination.fields if name not in swapped and not repeats(name, name)
    ] or combination.fields


def _both_keys(name: str, one: Row, other: Row) -> str:
    return f"{name} is {quoted(one[name])} and {quoted(other[name])}"
