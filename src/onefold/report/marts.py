"""Reading an entity's models."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.plan.schema import Plan

Row = dict[str, Any]
MAX_FIELDS = 24
MAX_CHARACTERS = 160
RECORD_NAME = "source_name || ':' || record_id"


@dataclass(frozen=True)
class Value:
    text: str | None
    keys: frozenset[str] | None = None
    """Its match keys: none if it was ignored, and None where they are not known."""

    @property
    def is_ignored(self) -> bool:
        return self.text is not None and self.keys == frozenset()

    def differs(self, other: "Value") -> bool:
        """Two spellings with one key, such as St and Street, do not differ."""
        if self.text is None or other.text is None or self.is_ignored or other.is_ignored:
            return False
        if self.keys and other.keys:
            return self.keys.isdisjoint(other.keys)
        return self.text.casefold() != other.text.casefold()


@dataclass(frozen=True)
class Marts:
    entity: str
    model: Callable[[str], Frame]

    @cached_property
    def plan(self) -> Plan:
        return read_plan(self.frame("__plan"))

    @cached_property
    def fields(self) -> list[str]:
        """The fields whose values are shown, the matched ones first."""
        declared = self.plan.entity.fields
        return sorted(declared, key=lambda name: not declared[name].match)[:MAX_FIELDS]

    def build(self) -> str:
        """The stamp of the last build. After a failed one, new links would be drawn between old records."""
        build = stamps.common_build(self.plan, self.frame("__keys"), self.frame("__clusters"))
        stored = self.rows("ledger", "select max_by(build, run_number) as build from frame where kind = 'run'")
        if not stamps.is_partial(build) and stored[0]["build"] != build:
            raise OnefoldError(f"The last build of {self.entity} did not finish; run `dbt build` until it passes.")
        return build

    def frame(self, name: str) -> Frame:
        """`links` is the mart E_links, and `__records` the step int_E__records."""
        return self.model(f"int_{self.entity}{name}" if name.startswith("__") else f"{self.entity}_{name}")

    def rows(self, name: str, sql: str) -> list[Row]:
        return self.frame(name).query(sql).to_pylist()

    def values(self, name: str, suffix: str = "") -> str:
        """SQL for the start of each shown field's value, under a name that `values_in` knows."""
        frame = self.frame(name)
        texts = (frame.as_text(field + suffix) for field in self.fields)
        return ", ".join(f"{clipped(text)} as value_{place}{suffix}" for place, text in enumerate(texts))

    def keys(self, record_names: Iterable[str]) -> dict[str, Row]:
        """The match keys of records named as `source:id`."""
        frame = self.frame("__keys")
        matched = [frame.quote(field) for field in self.fields if field in self.plan.entity.matched]
        columns = ", ".join([f"{RECORD_NAME} as _name", *matched])
        rows = self.rows("__keys", f"select {columns} from frame where {is_among(RECORD_NAME, record_names)}")
        return {row.pop("_name"): row for row in rows}

    def values_in(self, row: Row, keys: Row, suffix: str = "") -> list[Value]:
        def keys_of(field: str) -> frozenset[str] | None:
            if field not in keys:
                return None
            return frozenset([keys[field]] if isinstance(keys[field], str) else keys[field] or [])

        return [Value(row.get(f"value_{place}{suffix}"), keys_of(field)) for place, field in enumerate(self.fields)]


def clipped(sql: str) -> str:
    return f"case when length({sql}) > {MAX_CHARACTERS} then substr({sql}, 1, {MAX_CHARACTERS}) || '…' else {sql} end"


def is_among(sql: str, texts: Iterable[str]) -> str:
    """A condition that holds hashes and none of the user's text, which each engine would quote in its own way."""
    hashes = sorted({hashlib.md5(text.encode(), usedforsecurity=False).hexdigest() for text in texts})
    return f"md5({sql}) in ({', '.join(map(repr, hashes))})" if hashes else "false"
