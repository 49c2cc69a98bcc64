"""From the values that a user gives to the match keys that a build would make of them."""

from collections.abc import Mapping
from typing import NamedTuple

import pyarrow as pa

from onefold.declaration.base import suggestion
from onefold.declaration.field import RegionByRow
from onefold.errors import OnefoldError
from onefold.fields.batch import AMBIGUOUS
from onefold.keys.assemble import KeyMaker
from onefold.keys.conventions import Conventions, several
from onefold.keys.several import count_several, may_hold_several
from onefold.keys.values import Cleanser
from onefold.pipeline.inputs import read_side_table
from onefold.results.match.origin import with_further_conventions, with_further_source
from onefold.results.match.references import References
from onefold.results.match.stored import read_conventions
from onefold.results.reader import Results, Row, as_list

MOST_VALUES = 12
"""For one field. Scoring compares no more."""
Values = dict[str, list[str]]


class NewRecord(NamedTuple):
    source_rank: int
    keys: pa.Table
    """One row of match keys."""
    row: Row
    """The same as a dictionary."""
    parent_id: str | None
    ignored: list[str]

    def keys_in(self, field: str) -> list[str]:
        return as_list(self.row[field])


class Cleansing:
    def __init__(self, results: Results) -> None:
        self._name, self._entity = results.name, with_further_source(results.entity)
        self._conventions = with_further_conventions(read_conventions(results), results.plan)
        blocklist = read_side_table(results.step("blocklist") if results.has("blocklist") else None, "blocklist")
        self._maker = KeyMaker(self._entity, blocklist, read_side_table(None, "overrides"))
        self.references = References(results)
        regions = (field.region for field in self._entity.matched.values())
        self._used = {*self._entity.matched, *(region.field for region in regions if isinstance(region, RegionByRow))}

    def __call__(self, given: Mapping[str, list[str]], source_rank: int) -> NewRecord:
        values, entity = self._checked(given), self._entity
        parent_id = values[entity.parent][0] if entity.parent in values else None
        values, ignored = self.references.resolved(values, source_rank)
        values = {name: own for name, own in values.items() if name in self._used}
        try:
            keys = self._maker.match_keys(self._staged(values, source_rank), self._conventions_for(values))
        except OnefoldError:
            self._refuse_ambiguous(values, source_rank)
            raise
        (row,) = keys.to_pylist()
        for each in row["_ignored"] or []:
            ignored.append(f"{each['field']} {each['value']!r} is ignored: {each['reason'].replace('_', ' ')}.")
        if not any(row[name] or row.get(f"_loose_{name}") for name in entity.matched):
            cure = f"Give a real value for at least one of: {', '.join(entity.matched)}."
            raise OnefoldError(" ".join(["The record has nothing to match on.", *ignored, cure]))
        return NewRecord(source_rank, keys, row, parent_id, ignored)

    def _checked(self, given: Mapping[str, list[str]]) -> Values:
        """Under the fields' declared names, and trimmed as in staging."""
        declared = {name.lower(): name for name in self._entity.fields}
        values: Values = {}
        for written, own in given.items():
            if (name := declared.get(written.strip().lower())) is None:
                raise OnefoldError(f"{self._name} has no field {written!r}. {suggestion(written, self._entity.fields)}")
            for value in filter(None, map(str.strip, as_list(own))):
                if value.encode(errors="replace").decode() != value:
                    raise OnefoldError(f"{name} {value!r} is not valid text; send it in UTF-8.")
                values.setdefault(name, []).append(value)
        for name, own in values.items():
            most = 1 if name == self._entity.parent else MOST_VALUES
            if len(own) > most:
                raise OnefoldError(f"{name} is given {len(own)} times; give it at most {most}.")
        return values

    def _staged(self, values: Values, source_rank: int) -> pa.Table:
        """A field's further values are in further columns, as when a source maps several to it."""
        columns = {"source_rank": pa.array([source_rank], pa.int32())}
        for name in self._entity.fields:
            for place, value in enumerate(values.get(name, [None]), 1):
                columns[name if place == 1 else f"_{place}_{name}"] = pa.array([value], pa.string())
        return pa.table(columns)

    def _conventions_for(self, values: Values) -> Conventions:
        """The record may be the first with several values in a cell."""
        fields = self._entity.fields
        divisible = [name for name in values if may_hold_several(fields[name])]
        listed = [name for name in divisible if count_several(pa.array(values[name]), fields[name])]
        return self._conventions | {several(name): [] for name in listed}

    def _refuse_ambiguous(self, values: Values, source_rank: int) -> None:
        for name in values.keys() & self._conventions.keys():
            cleanser = Cleanser(self._entity.fields[name], self._conventions[name][source_rank])
            for value, reason in zip(values[name], cleanser(pa.array(values[name])).reasons.to_pylist(), strict=True):
                if reason == AMBIGUOUS:
                    raise OnefoldError(
                        f"{name} {value!r} could be more than one date. Write it as YYYY-MM-DD, or name a source "
                        "whose dates settle the order of day and month."
                    ) from None
