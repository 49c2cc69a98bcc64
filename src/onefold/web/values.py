"""The field values that a page shows, clipped, with the match keys that say which of them differ."""

from collections.abc import Iterable

from onefold.engines import Frame
from onefold.results.reader import RECORD_NAME, Results, Row, is_among
from onefold.results.values import Value, compared_keys, key_columns

MAX_FIELDS = 24
MAX_CHARACTERS = 160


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
        matched = {column: frame.quote(column) for column in key_columns(self._results)}
        rows = frame.read({"_name": RECORD_NAME, **matched}, is_among(RECORD_NAME, record_names))
        return {row.pop("_name"): row for row in rows.to_pylist()}

    def values(self, row: Row, keys: Row, suffix: str = "") -> list[Value]:
        texts = (row.get(f"value_{place}{suffix}") for place in range(len(self.names)))
        return [Value(text, compared_keys(keys, field)) for text, field in zip(texts, self.names, strict=True)]


def clipped(sql: str) -> str:
    return f"case when length({sql}) > {MAX_CHARACTERS} then substr({sql}, 1, {MAX_CHARACTERS}) || '…' else {sql} end"
