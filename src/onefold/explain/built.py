"""Small questions to the tables of one built entity."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa

from onefold.declaration.base import suggestion
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.explain.evidence import sum_of
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan

Row = dict[str, Any]


def shown(value: Any) -> str:
    """One value or several, in quotes."""
    values = value if isinstance(value, list) else [value]
    return " / ".join(repr(str(each)) for each in values if each is not None) or "nothing"


@dataclass(frozen=True)
class Record:
    source_name: str
    record_id: str
    entity_id: str
    record_key: int

    def __str__(self) -> str:
        return f"{self.source_name}:{self.record_id}"


class Built:
    def __init__(self, model: Callable[[str], Frame], name: str) -> None:
        self.model, self.name = model, name
        self.plan = read_plan(self.step("plan"))
        self.entity = self.plan.entity
        self.crosswalk = self.mart("crosswalk")
        stamps.common_build(self.plan, self.step("keys"), self.step("clusters"))

    def mart(self, mart: str) -> Frame:
        return self.model(f"{self.name}_{mart}")

    def step(self, step: str) -> Frame:
        return self.model(f"int_{self.name}__{step}")

    def is_record(self, source_name: str, record_id: str, side: str = "") -> str:
        """A SQL condition."""
        source_column, text = f"{side}source" if side else "source_name", self.crosswalk.literal
        return f"{source_column} = {text(source_name)} and {side}record_id = {text(record_id)}"

    def records(self, where: str) -> list[Record]:
        return [Record(**row) for row in self.crosswalk.read(list(Record.__annotations__), where).to_pylist()]

    def by_key(self, keys: Iterable[int]) -> dict[int, Record]:
        return {record.record_key: record for record in self.records(f"record_key in ({', '.join(map(str, keys))})")}

    def named(self, name: str) -> Record:
        source, colon, record_id = name.partition(":")
        if not colon or source not in self.entity.sources:
            raise OnefoldError(f"Name a record as source:id, not {name!r}. {suggestion(source, self.entity.sources)}")
        if found := self.records(self.is_record(source, record_id)):
            return found[0]
        if former := self.mart("crosswalk_all").read(["entity_id"], self.is_record(source, record_id)).to_pylist():
            raise OnefoldError(f"{name} is no longer in its source; its entity is {former[0]['entity_id']}.")
        raise OnefoldError(f"The last build has no record {name}. Check the id, the source's `where` and `erasures`.")

    def values(self, record: Record) -> Row:
        """Each field's values as staged or, for a derived name, its key; ready to print."""
        rows = self.step("records").read(where=self.is_record(record.source_name, record.record_id)).to_pylist()
        row, keys = rows[0] if rows else {}, self.keys(record)
        return {
            name: shown([row[slot] for slot in field.slots if row.get(slot) is not None] or keys.get(name))
            for name, field in self.plan.fields.items()
        }

    def keys(self, record: Record) -> Row:
        return self.step("keys").read(where=f"record_key = {record.record_key}").to_pylist()[0]

    def links_from(self, *records: Record) -> pa.Table:
        """The links that start in the entities of these records."""
        keys = ", ".join(str(record.record_key) for record in records)
        clusters = f"select cluster_key from frame where record_key in ({keys})"
        return self.step("clusters").query(
            "select left_key, right_key, priority, score, refused_because from frame "
            f"where left_key in (select record_key from frame where cluster_key in ({clusters}))"
        )

    def reasons(self, left: Record, right: Record) -> list[Row]:
        """The rows of E_links for one pair, strongest first."""
        sides = [self.is_record(r.source_name, r.record_id, side) for r, side in ((left, "left_"), (right, "right_"))]
        order = {name: place for place, name in enumerate(["override", *(rule.name for rule in self.entity.rules)])}
        rows = self.mart("links").read(where=" and ".join(sides)).to_pylist()
        return sorted(rows, key=lambda row: order.get(row["reason"], len(order)))

    @cached_property
    def idle(self) -> list[str]:
        """The fields that the scoring model left out."""
        latest = "model_number = (select max(model_number) from frame)"
        return self.step("models").query(f"select subject from frame where topic = 'idle' and {latest}")[0].to_pylist()

    def evidence(self, link: Row, left: Record, right: Record) -> Iterator[str]:
        """A line for each field that the link compared and, if scoring weighed it, the rest of the sum."""
        one, other = self.values(left), self.values(right)
        weighed = sum_of(link, self.entity.matched)
        for name in self.entity.matched:
            if level := link.get(f"{name}_evidence"):
                bits = f" ({weighed.fields[name].signed} bits)" if weighed else ""
                yield f"    {name}: {level}{bits}, {one[name]} and {other[name]}"
            elif weighed and name in self.idle:
                yield f"    {name}: left out, since it says nothing about identity"
        if weighed:
            yield from (f"    {term.words} ({term.signed} bits)" for term in (weighed.prior, weighed.rival))
            yield f"    {weighed.total.words} {weighed.total.signed} bits, which is a score of {link['score']:.3f}"
