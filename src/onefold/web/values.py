"""The field values that a page shows, clipped, with the match keys that say which of them differ."""

from collections.abc import Iterable
from dataclasses import dataclass

from onefold.engines import Frame
from onefold.results.reader import RECORD_NAME, Results, Row, as_list, is_among

MAX_FIELDS = 24
MAX_CHARACTERS = 160


@dataclass(frozen=True)
class Value:
    text: str | None
    keys: frozenset[str] | None = None
    """Its match keys. The set is empty if the value was ignored, and None if the keys are not known."""

    @property
    def is_ignored(self) -> bool:
        return self.text is not None and self.keys == frozenset()

    def differs(self, other: Value) -> bool:
        """Two spellings with one key, such as St and Street, do not differ."""
        if self.text is None or other.text is None or self.is_ignored or other.is_ignored:
            return False
        if self.keys and other.keys:
            return self.keys.isdisjoint(other.keys)
        return self.text.casefold() != other.text.casefold()


class ShownFields:
    """The first MAX_FIELDS fields of an entity, the matched ones first."""

    def __init__(self, results: Results) -> None:
        declared = results.entity.fields
        self.names = sorted(declared, key=lambda name: not declared[name].match)[:MAX_FIELDS]
        self._results = results

    def select_list(self, frame: Frame, suffix: str = "") -> str:
        """SQL for the fields' clipped values, in the columns that `values` reads."""
        texts = (frame.as_text(field + suffix) for field in self.names)
        return ", ".join(f"{clipped(text)} as value_{place}{suffix}" for place, text in enumerate(texts))

    def match_keys(self, record_names: Iterable[str]) -> dict[str, Row]:
        """The match keys of records named as `source:id`."""
        frame = self._results.step("keys")
        matched = {field: frame.quote(field) for field in self.names if field in self._results.entity.matched}
        rows = frame.read({"_name": RECORD_NAME, **matched}, is_among(RECORD_NAME, record_names))
        return {row.pop("_name"): row for row in rows.to_pylist()}

    def values(self, row: Row, keys: Row, suffix: str = "") -> list[Value]:
        def keys_of(field: str) -> frozenset[str] | None:
            return frozenset(as_list(keys[field])) if field in keys else None

        return [Value(row.get(f"value_{place}{suffix}"), keys_of(field)) for place, field in enumerate(self.names)]


def clipped(sql: str) -> str:
    return f"case when length({sql}) > {MAX_CHARACTERS} then substr({sql}, 1, {MAX_CHARACTERS}) || '…' else {sql} end"
