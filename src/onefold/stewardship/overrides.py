"""Deciding that records are the same or different."""

from onefold.errors import OnefoldError
from onefold.pipeline.decisions import decisions_in
from onefold.results.entity import links_of
from onefold.results.parts import Pair
from onefold.results.reader import Record, Row
from onefold.results.review import split_off_earlier
from onefold.stewardship.book import Book, Contents
from onefold.stewardship.sheet import Cells
from onefold.stewardship.splits import Override, parts_under, plan_split


class Overrides(Book):
    table = "overrides"

    def decide(self, pair: Pair, decision: str) -> str | None:
        one, other = map(self.results.record, pair)
        if one == other:
            raise OnefoldError(f"{one} is one record; name two.")
        is_split = decision == "different" and one.entity_id == other.entity_id
        earlier = split_off_earlier(self.results, pair[:1])[pair[0]] if is_split else []

        def edit(contents: Contents) -> tuple[list[Cells], list[Cells]]:
            pinned = parts_under(_of_splits(contents))
            if decision == "different" and pinned[pair[0]] == pinned[pair[1]]:
                raise OnefoldError(
                    f"That would contradict a split, which keeps {one} and {other} together. "
                    "Split the entity again by picking records on its page, or undo that split."
                )
            parts, apart = parts_under(map(as_override, contents.rows)), self._still_apart(one, earlier, contents)
            further = [(end, name) for name in apart for end in pair if not parts.are_opposed(end, name)]
            return [as_cells(Override(*pair, decision)), *(as_cells(Override(*p, "different")) for p in further)], []

        return self._decide(edit)

    def split(self, picked: list[str], members: list[str]) -> str | None:
        chosen = set(picked)
        picked, rest = ([name for name in members if (name in chosen) == side] for side in (True, False))
        if not picked or not rest or len(picked) != len(chosen):
            raise OnefoldError("Pick some of the entity's records, but not all of them.")
        links = [link for link in links_of(self.results, rest) if link["is_accepted"]]
        first, earlier = self.results.record(picked[0]), split_off_earlier(self.results, picked[:1])[picked[0]]

        def edit(contents: Contents) -> tuple[list[Cells], list[Cells]]:
            rows = {as_override(row): row for row in contents.rows}
            apart = self._still_apart(first, earlier, contents)
            split = plan_split(picked, rest, links, apart, rows, _of_splits(contents))
            return list(map(as_cells, split.wanted)), [rows[override] for override in split.removed]

        return self._decide(edit, picked)

    def _still_apart(self, record: Record, names: list[str], contents: Contents) -> list[str]:
        """Those whose entity the seed tells from the record's. That may have been undone since the build."""
        if not names:
            return []
        members = {str(member) for member in self.results.members(record.entity_id)}
        pairs = [override[:2] for override in map(as_override, contents.rows) if override.decision == "different"]
        opposed = [far for pair in pairs for near, far in (pair, pair[::-1]) if near in members]
        records = self.results.records_named(names + opposed)
        entity_ids = {records[name].entity_id for name in opposed if name in records}
        return [name for name in dict.fromkeys(names) if records[name].entity_id in entity_ids]

    def undecided(self, doubts: list[Row]) -> list[Row]:
        """The queue, less the pairs that the next build will drop from it for a decision made since the last."""
        pairs = [self.records_in(row) for row in self.contents.rows.keys() - self.built]
        records = self.results.records_named(name for pair in pairs for name in pair)
        known = (pair for pair in pairs if all(name in records for name in pair))
        touched = {(records[one].entity_id, records[other].entity_id) for one, other in known}
        touched |= {ids[::-1] for ids in touched}
        parts = parts_under(map(as_override, self.contents.rows))

        def is_open(doubt: Row) -> bool:
            if (ids := (doubt["left_entity_id"], doubt["right_entity_id"])) not in touched:
                return True
            one, other = doubt["left_name"], doubt["right_name"]
            return ids[0] == ids[1] and parts[one] != parts[other] and not parts.are_opposed(one, other)

        return list(filter(is_open, doubts))

    def records_in(self, row: Cells) -> list[str]:
        return list(as_override(row)[:2])

    def _standard(self, cells: Cells) -> Cells | None:
        left, right = sorted([(self._source(cells[0]), cells[1]), (self._source(cells[2]), cells[3])])
        return (*left, *right, cells[4].lower()) if cells[4] else None

    def _check(self, contents: Contents, added: list[Cells]) -> None:
        # The crosswalk stands in for the keys, so that no chain names an erased record.
        crosswalk, entity = self.results.mart("crosswalk"), self.results.entity
        ranks = " ".join(f"when {crosswalk.literal(name)} then {rank}" for rank, name in enumerate(entity.sources))
        sql = f"select record_key, case source_name {ranks} end as source_rank, record_id from crosswalk"
        decisions_in(self._as_frame(contents.rows), crosswalk.engine.sql(sql, crosswalk=crosswalk), entity)


def _of_splits(contents: Contents) -> set[Override]:
    splits = (decision for decision in contents.decisions if decision.entry and decision.entry.picked)
    return {as_override(row) for decision in splits for row in decision.rows}


def as_override(row: Cells) -> Override:
    return Override(f"{row[0]}:{row[1]}", f"{row[2]}:{row[3]}", row[4])


def as_cells(override: Override) -> Cells:
    return (*override.left.split(":", 1), *override.right.split(":", 1), override.decision)
