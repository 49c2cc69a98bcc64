"""The one reader of an entity's last build."""

import copy
import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa

from onefold.declaration.base import suggestion
from onefold.engines import Engine, Frame
from onefold.errors import OnefoldError
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.links import link_outcomes

Row = dict[str, Any]
SIDES = ("left", "right")
RECORD_NAME = "source_name || ':' || record_id"
"""SQL for a record's name, as users write it."""


@dataclass(frozen=True)
class Record:
    source_name: str
    record_id: str
    entity_id: str
    record_key: int

    def __str__(self) -> str:
        return f"{self.source_name}:{self.record_id}"


class Results:
    """The tables of one entity. Opening them checks that they come from one finished build.

    `relation_of` gives the SQL name of a model's table, or None if the project has no such model.
    """

    def __init__(self, engine: Engine, name: str, relation_of: Callable[[str], str | None] = str) -> None:
        self.name, self._engine, self._relation_of = name, engine, relation_of
        self._frames: dict[str, Frame] = {}
        self.plan = read_plan(self._open(f"int_{name}__plan"))
        self.entity = self.plan.entity
        build = stamps.common_build(self.plan, self.step("clusters"))
        self.is_sampled = stamps.is_partial(build)
        # A build that stopped before the ledger left new working tables beside old marts.
        (last,) = self.rows("ledger", "select max_by(build, run_number) as build from frame where kind = 'run'")
        if not self.is_sampled and last["build"] != build:
            raise OnefoldError(f"The last build of {name} did not finish; run `dbt build` until it passes.")

    def on(self, engine: Engine) -> Results:
        """The same build through another session, without reading and checking its plan again."""
        other = copy.copy(self)
        other._engine, other._frames = engine, {}
        return other

    def has(self, table: str) -> bool:
        """Whether the build made this mart or step. The warehouse cannot say: dbt keeps a disabled model's table."""
        entity = self.entity
        optional = {
            "blocklist": entity.blocklist,
            "overrides": entity.overrides,
            "erasures": entity.erasures,
            "corrections": entity.corrections,
            **dict.fromkeys(["labels", "accuracy"], entity.labels),
            **dict.fromkeys(["blocks", "rule_links"], entity.rules),
            "similar": any(rule.similar for rule in entity.rules),
            **dict.fromkeys(["current_model", "scored", "model"], entity.scoring),
        }
        return bool(optional.get(table, True))

    def mart(self, table: str) -> Frame:
        """An output: `links` is E_links."""
        assert self.has(table), table
        return self._open(f"{self.name}_{table}")

    def step(self, table: str) -> Frame:
        """A working table: `keys` is int_E__keys. Record keys hold for one build, so its stamps are checked."""
        assert self.has(table), table
        frame = self._open(f"int_{self.name}__{table}")
        stamps.common_build(self.plan, frame, self._open(f"int_{self.name}__keys"))
        return frame

    def crosswalk_of(self, entity: str) -> Frame:
        """Every record that another entity has had, as a field with `references` is resolved."""
        return self._open(f"{entity}_crosswalk_all")

    def rows(self, mart: str, sql: str) -> list[Row]:
        """A select from `frame`, which is the mart. A mart that the build did not make has no rows."""
        return self.mart(mart).query(sql).to_pylist() if self.has(mart) else []

    def record(self, name: str) -> Record:
        """The record that a user names as `source:id`."""
        source, colon, record_id = name.partition(":")
        if not colon:
            raise OnefoldError(f"Name a record as source:id, such as {next(iter(self.entity.sources))}:{name}.")
        if source not in self.entity.sources:
            raise OnefoldError(f"{self.name} has no source {source!r}. {suggestion(source, self.entity.sources)}")
        is_record = self._is_record(source, record_id)
        if found := self._records(is_record):
            return found[0]
        if former := self.mart("crosswalk_all").read(["entity_id"], is_record).to_pylist():
            raise OnefoldError(f"{name} is no longer in its source; its entity is {former[0]['entity_id']}.")
        raise OnefoldError(f"The last build has no record {name}. Check the id, the source's `where` and `erasures`.")

    def records_by_key(self, record_keys: Iterable[int]) -> dict[int, Record]:
        return {record.record_key: record for record in self._records(f"record_key in ({numbers(record_keys)})")}

    def records_named(self, names: Iterable[str]) -> dict[str, Record]:
        """The current records among these, by `source:id`."""
        return {str(record): record for record in self._records(self.is_named(names))}

    def entities_of(self, names: Iterable[str]) -> dict[str, str]:
        """The entity id of each record that was ever seen, and not erased."""
        rows = self.mart("crosswalk_all").read({"name": RECORD_NAME, "entity_id": "entity_id"}, self.is_named(names))
        return dict(zip(*rows.to_pydict().values(), strict=True))

    def is_one_of(self, column: str, texts: Iterable[str]) -> str:
        """A condition that an engine can push down to its scan, unlike `is_among`."""
        listed = ", ".join(map(self.mart("crosswalk").literal, sorted(set(texts))))
        return f"{column} in ({listed})" if listed else "false"

    def is_named(self, names: Iterable[str], side: str | None = None) -> str:
        """A condition that a row's record, or the one on a side of a pair, is among these `source:id`."""
        source_column, id_column = (f"{side}_source", f"{side}_record_id") if side else ("source_name", "record_id")
        wanted = set(names)
        has_id = self.is_one_of(id_column, (name.partition(":")[2] for name in wanted))
        return f"({has_id} and {self.is_one_of(f"{source_column} || ':' || {id_column}", wanted)})"

    def members(self, entity_id: str) -> list[Record]:
        return self._records(f"entity_id = {self.mart('crosswalk').literal(entity_id)}")

    def staged(self, record: Record) -> Row:
        """The record as its source has it now, which is empty if it was deleted after the build."""
        rows = self.step("records").read(where=self._is_record(record.source_name, record.record_id)).to_pylist()
        return rows[0] if rows else {}

    def keys(self, records: Iterable[Record], columns: list[str] | None = None) -> pa.Table:
        """The records' rows of int_E__keys, in no particular order."""
        return self.step("keys").read(columns, f"record_key in ({numbers(r.record_key for r in records)})")

    def links_around(self, *records: Record) -> pa.Table:
        """Every link, accepted or refused, whose left record is in the entity of one of these records."""
        keys = numbers(record.record_key for record in records)
        clusters = self.step("clusters").read(["cluster_key"], f"record_key in ({keys})")["cluster_key"].to_pylist()
        columns = ["left_key", "right_key", "priority", "score", "refused_because"]
        return link_outcomes(self.step("clusters")).read(columns, f"cluster_key in ({numbers(clusters)})")

    def links_between(self, left: Record, right: Record) -> list[Row]:
        """The rows of E_links for one pair, strongest first."""
        sides = [self._is_record(r.source_name, r.record_id, s) for r, s in zip((left, right), SIDES, strict=True)]
        rows = self.mart("links").read(where=" and ".join(sides)).to_pylist()
        return sorted(rows, key=lambda row: self.reasons.index(row["reason"]))

    @cached_property
    def reasons(self) -> list[str]:
        """Each `reason` that a link of this entity can have, strongest first."""
        entity = self.entity
        rules = {rule.name: True for rule in entity.rules}
        used = {"override": entity.overrides, **rules, "score": entity.scoring, "pass": entity.passes}
        return [reason for reason, is_used in used.items() if is_used]

    @cached_property
    def idle_fields(self) -> list[str]:
        """The fields that the scoring model left out."""
        if not self.has("current_model"):
            return []
        return self.step("current_model").read(["subject"], "topic = 'idle'")["subject"].to_pylist()

    def _open(self, model: str) -> Frame:
        if model not in self._frames:
            if (relation := self._relation_of(model)) is None:
                raise OnefoldError(
                    f"The last build used {model}, which the project no longer has. "
                    "Run `onefold scaffold`, then `dbt build`."
                )
            self._frames[model] = self._engine.table(relation)
        return self._frames[model]

    def _records(self, where: str) -> list[Record]:
        rows = self.mart("crosswalk").read(list(Record.__annotations__), where).sort_by("record_key")
        return [Record(**row) for row in rows.to_pylist()]

    def _is_record(self, source_name: str, record_id: str, side: str | None = None) -> str:
        text = self.mart("crosswalk").literal
        source_column, id_column = (f"{side}_source", f"{side}_record_id") if side else ("source_name", "record_id")
        return f"{source_column} = {text(source_name)} and {id_column} = {text(record_id)}"


def as_list(value: Any) -> list[Any]:
    """The values in a cell, which may hold none, one or a list."""
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None]


def ends_of(pair: Row) -> tuple[str, str]:
    """The two records of a link, a doubtful pair or an override, as `source:id`."""
    return f"{pair['left_source']}:{pair['left_record_id']}", f"{pair['right_source']}:{pair['right_record_id']}"


def numbers(values: Iterable[int]) -> str:
    """The inside of a SQL list."""
    return ", ".join(map(str, values))


def is_among(sql: str, texts: Iterable[str]) -> str:
    """A condition that `sql` is one of the texts. It compares hashes, so that no stored value has to be quoted."""
    hashes = sorted({hashlib.md5(text.encode(), usedforsecurity=False).hexdigest() for text in texts})
    return f"md5({sql}) in ({', '.join(map(repr, hashes))})" if hashes else "false"
