"""One entity as `onefold show` and the app present it. Every record is reached through a mart, so none is erased."""

from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Any

from onefold.errors import OnefoldError
from onefold.results.evidence import FieldEvidence, Weights, fields_of, link_in_words, weights_of
from onefold.results.reader import SIDES, Record, Results, Row, ends_of
from onefold.results.values import RecordValues, Value, as_text, title_of, values_of

NAMES_SHOWN = 5


@dataclass(frozen=True)
class Found:
    entity_id: str
    members: list[Record]
    """None if the id is retired, and has no successor."""
    note: str | None = None
    """How the id that was asked for leads here, unless that is plain."""


@dataclass(frozen=True)
class GoldenValue:
    field: str
    value: Any
    shown: Value
    record: str | None
    """The record that gave the value, or that its correction names."""
    is_correction: bool


@dataclass(frozen=True)
class Link:
    left: RecordValues
    right: RecordValues
    reason: str
    score: float
    refused_because: str | None
    words: str
    fields: list[FieldEvidence]
    weights: Weights | None


@dataclass(frozen=True)
class Change:
    """The records that made one move in one run."""

    run_number: int
    built_at: datetime
    change: str
    old_entity_id: str | None
    new_entity_id: str | None
    records: list[str]

    @property
    def subject(self) -> str:
        more = len(self.records) - NAMES_SHOWN
        return ", ".join(self.records[:NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")

    def predicate(self, entity_id: str) -> tuple[str, str | None]:
        """What the records did as this entity sees it, and the other entity that ends the phrase."""
        old, new = self.old_entity_id, self.new_entity_id
        if self.change == "added":
            return ("arrived", None) if new == entity_id else ("arrived in", new)
        if self.change == "removed":
            return ("left the source", None) if old == entity_id else ("left the source, and so", old)
        verb = "split off" if self.change == "split" else self.change
        return (f"{verb} from", old) if new == entity_id else (f"{verb} into", new)


@dataclass(frozen=True)
class EntityView:
    entity_id: str
    note: str | None
    history: list[Change]
    """Newest first."""
    title: str = "Retired"
    record_count: int = 0
    quality: float | None = None
    parents: dict[str, str | None] = field(default_factory=dict)
    golden: list[GoldenValue] = field(default_factory=list)
    members: list[RecordValues] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    """Those of `members`: the accepted ones from the weakest up, and then the refused."""


def find_entity(results: Results, wanted: str) -> Found:
    """From an entity id, live or retired, or from a present or former record's `source:id`."""
    if ":" in wanted:
        if record := results.records_named([wanted]).get(wanted):
            return Found(record.entity_id, results.members(record.entity_id))
        entity_id = results.entities_of([wanted]).get(wanted) or results.record(wanted).entity_id
        return Found(entity_id, results.members(entity_id), f"{wanted} is no longer in its source.")
    if members := results.members(wanted):
        return Found(wanted, members)
    for row in results.mart("retired_ids").read(where=results.is_one_of("retired_entity_id", [wanted])).to_pylist():
        if successor := row["entity_id"]:
            return Found(successor, results.members(successor), f"{wanted} is retired: it merged into {successor}.")
        return Found(wanted, [], f"{wanted} is retired, and has no successor: its records were deleted or erased.")
    example = f"{next(iter(results.entity.sources))}:{wanted}"
    raise OnefoldError(f"{results.name} has no entity {wanted!r}. To name a record, write source:id, as {example}.")


def view_entity(results: Results, found: Found, page: slice = slice(None)) -> EntityView:
    """With the members on `page`, and their links."""
    entity_id, history = found.entity_id, _history(results, found)
    golden = results.mart("golden").read(where=results.is_one_of("entity_id", [entity_id])).to_pylist()
    if not found.members or not golden:
        return EntityView(entity_id, found.note, history)
    row, names = golden[0], [str(record) for record in found.members[page]]
    links = links_of(results, names)
    values = values_of(results, {*names, *(name for link in links for name in ends_of(link))})
    members = [values[name] for name in names]
    return EntityView(
        entity_id,
        found.note,
        history,
        title=title_of(results.entity, {name: as_text(row[name]) for name in results.plan.fields}),
        record_count=len(found.members),
        quality=row["quality"],
        parents={name: row[name] for name in ("parent_entity_id", "top_entity_id") if results.entity.parent},
        golden=_golden(results, row, members),
        members=members,
        links=[_link(results, link, values) for link in links],
    )


def links_of(results: Results, names: list[str]) -> list[Row]:
    """The rows of E_links that name any of the records."""
    # Two scans, since an engine cannot skip rows by a condition on either of two columns.
    found = (results.mart("links").read(where=results.is_named(names, side)).to_pylist() for side in SIDES)
    rows = {(ends_of(row), row["reason"]): row for own in found for row in own}.values()
    return sorted(rows, key=lambda row: (not row["is_accepted"], row["score"], ends_of(row), row["reason"]))


def _link(results: Results, row: Row, values: dict[str, RecordValues]) -> Link:
    (left, right), matched = ends_of(row), results.entity.matched
    evidence = link_in_words(row, matched), fields_of(row, matched), weights_of(row, matched)
    return Link(values[left], values[right], row["reason"], row["score"], row["refused_because"], *evidence)


def _golden(results: Results, row: Row, members: list[RecordValues]) -> list[GoldenValue]:
    sources = results.mart("field_sources").read(where=results.is_one_of("entity_id", [row["entity_id"]]))
    donors, golden = {donor["field"]: donor for donor in sources.to_pylist()}, []
    for name in results.plan.fields:
        # A golden value has no match keys, so it borrows those of a record with the same text.
        text, donor = as_text(row[name]), donors.get(name)
        shown = next((value for member in members if (value := member.value(name)).text == text), Value(text))
        record = f"{donor['source_name']}:{donor['record_id']}" if donor else None
        golden.append(GoldenValue(name, row[name], shown, record, bool(donor and donor["is_correction"])))
    return golden


def _history(results: Results, found: Found) -> list[Change]:
    """All moves of the present members, and those of other records into or out of this entity."""
    # E_changes is slow to filter by entity, and quick by record. The ledger has the records that were ever here.
    ledger, is_this = results.mart("ledger"), f"= {results.mart('ledger').literal(found.entity_id)}"
    merged = ledger.read(["entity_id"], f"kind = 'redirect' and live_entity_id {is_this}")["entity_id"].to_pylist()
    was_here = f"record_id is not null and {results.is_one_of('entity_id', [found.entity_id, *merged])}"
    record_ids = ledger.read(["record_id"], was_here)["record_id"].to_pylist()
    members, moves = {str(record) for record in found.members}, []
    for row in results.mart("changes").read(where=results.is_one_of("record_id", record_ids)).to_pylist():
        name, ids = f"{row['source_name']}:{row['record_id']}", (row["old_entity_id"], row["new_entity_id"])
        if name in members or found.entity_id in ids:
            moves.append(((row["run_number"], row["change"], *ids), name))
    moves.sort(key=lambda move: (-move[0][0], str(move)))
    times = {run["run_number"]: run["built_at"] for run in results.rows("runs", "select * from frame")}
    return [
        Change(run, times[run], change, old, new, [name for _, name in own])
        for (run, change, old, new), own in groupby(moves, key=lambda move: move[0])
    ]
