"""A pair to decide, with both whole groups and what each decision would move."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from onefold.pipeline.inputs import read_overrides
from onefold.results.entity import links_of
from onefold.results.parts import Pair, Parts
from onefold.results.reader import SIDES, Results, Row, ends_of
from onefold.results.values import RecordValues, as_text, title_of, values_of

RECORDS_SHOWN = 50


@dataclass(frozen=True)
class Group:
    entity_id: str
    title: str
    members: list[str]
    records: list[RecordValues]
    """Of the first few members, starting with the pair's own."""

    @property
    def size(self) -> int:
        return len(self.members)


@dataclass(frozen=True)
class Comparison:
    groups: list[Group]
    """Two entities, or the two parts that one would most likely split into."""
    is_together: bool
    split_off: list[str]
    """See `split_off_earlier`."""

    @property
    def members(self) -> set[str]:
        return {name for group in self.groups for name in group.members}

    @property
    def pair(self) -> Pair:
        return self.groups[0].records[0].name, self.groups[1].records[0].name


def compare(results: Results, pair: Pair) -> Comparison:
    ids = [results.record(name).entity_id for name in pair]
    groups = [[str(record) for record in results.members(entity_id)] for entity_id in dict.fromkeys(ids)]
    if is_together := len(groups) == 1:
        parts, members = Parts(different=[pair]), groups[0]
        parts.follow(link for link in links_of(results, members) if link["is_accepted"])
        groups = [[name for name in members if (parts[name] == parts[pair[1]]) == side] for side in (False, True)]
    shown = [list(dict.fromkeys([own, *names]))[:RECORDS_SHOWN] for own, names in zip(pair, groups, strict=True)]
    values = values_of(results, shown[0] + shown[1])

    rows = results.mart("golden").read(where=results.is_one_of("entity_id", ids)).to_pylist()
    golden = {row["entity_id"]: row for row in rows}

    def group(entity_id: str, members: list[str], shown: list[str]) -> Group:
        # The two parts of one entity have no golden records yet.
        cells = values[shown[0]].typed if is_together else golden[entity_id]
        title = title_of(results.entity, {field: as_text(cells[field]) for field in results.plan.fields})
        return Group(entity_id, title, members, [values[name] for name in shown])

    split_off = split_off_earlier(results, pair[:1]).get(pair[0], []) if is_together else []
    return Comparison(list(map(group, ids, groups, shown, strict=True)), is_together, split_off)


def split_off_earlier(results: Results, names: Iterable[str]) -> dict[str, list[str]]:
    """For each record, the other record of an override that alone keeps another entity from joining its own.

    If its entity splits again, that override stays with one part. The other could then merge with what was split off.
    """
    if not results.has("overrides"):
        return {}
    columns = [f"{side}_{column}" for side in SIDES for column in ("source", "record_id")]
    refused = list(map(ends_of, results.mart("links").read(columns, "refused_because = 'override'").to_pylist()))
    overrides = read_overrides(results.step("overrides"), results.entity).to_pylist() if refused else []
    different = sorted(ends_of(row) for row in overrides if row["decision"].lower() == "different")
    wanted, opposed = list(names), defaultdict[str, dict[str, str]](dict)
    records = results.records_named([*wanted, *(name for pair in refused + different for name in pair)])
    linked = {frozenset(records[name].entity_id for name in pair) for pair in refused}
    for pair in different:
        if frozenset(records[name].entity_id for name in pair if name in records) in linked:
            for near, far in (pair, pair[::-1]):
                opposed[records[near].entity_id].setdefault(records[far].entity_id, far)
    return {name: list(opposed[records[name].entity_id].values()) for name in wanted if name in records}


def doubts(results: Results) -> list[Row]:
    """The whole queue by rank: each pair's `review_rank`, and the name and entity id on either side."""
    sql = """
        select
            review_rank,
            left_source || ':' || left_record_id as left_name,
            right_source || ':' || right_record_id as right_name,
            one.entity_id as left_entity_id,
            other.entity_id as right_entity_id
        from review
        inner join crosswalk as one on left_source = one.source_name and left_record_id = one.record_id
        inner join crosswalk as other on right_source = other.source_name and right_record_id = other.record_id"""
    review = results.mart("review")
    rows = review.engine.sql(sql, review=review, crosswalk=results.mart("crosswalk")).read()
    return rows.sort_by("review_rank").to_pylist()
