"""Fields with `references`: from another entity's record ids to its entity ids, as the macro `records` joins them."""

import pyarrow as pa

from onefold.arrays import text_hashes, whole
from onefold.errors import OnefoldError
from onefold.results.match.holders import Dictionary
from onefold.results.reader import RECORD_NAME, Results, is_among


class References:
    def __init__(self, results: Results) -> None:
        self._sources = list(results.entity.sources)
        self._targets = {name: field.references for name, field in results.entity.matched.items() if field.references}
        self._crosswalks = {own.entity: results.crosswalk_of(own.entity) for own in self._targets.values()}
        self._loaded: dict[str, tuple[Dictionary, pa.Array]] = {}

    def load(self) -> None:
        for entity, crosswalk in self._crosswalks.items():
            rows = crosswalk.read({"name": RECORD_NAME, "entity_id": "entity_id"})
            self._loaded[entity] = Dictionary(text_hashes(whole(rows["name"]))), whole(rows["entity_id"])

    def resolved(self, values: dict[str, list[str]], source_rank: int) -> tuple[dict[str, list[str]], list[str]]:
        """The values with entity ids in place of record ids, and a sentence for each id that names no record."""
        values, unknown = dict(values), []
        for name in [name for name in values if name in self._targets]:
            target, source = self._targets[name], self._source_of(name, source_rank)
            found = {record_id: self._entity_id(target.entity, source, record_id) for record_id in values.pop(name)}
            if known := [entity_id for entity_id in found.values() if entity_id]:
                values[name] = known
            unknown += [
                f"{name} {record_id!r} is ignored: {target.entity} has no record {source}:{record_id}."
                for record_id, entity_id in found.items()
                if not entity_id
            ]
        return values, unknown

    def _source_of(self, name: str, source_rank: int) -> str:
        """The source of the other entity whose ids the field holds."""
        target, own = self._targets[name], self._sources[source_rank : source_rank + 1] or self._sources
        possible = {source for each in own if (source := target.source_for(each))}
        if len(possible) != 1:
            known = ", ".join(each for each in self._sources if target.source_for(each))
            raise OnefoldError(
                f"Which records of {target.entity} the ids in {name} name depends on the record's source. "
                f"Name one of: {known}."
            )
        return possible.pop()

    def _entity_id(self, entity: str, source: str, record_id: str) -> str | None:
        if entity in self._loaded:
            dictionary, entity_ids = self._loaded[entity]
            (row,) = dictionary.positions(text_hashes(pa.array([f"{source}:{record_id}"])))
            return entity_ids[row].as_py() if row >= 0 else None
        crosswalk = self._crosswalks[entity]
        where = f"source_name = {crosswalk.literal(source)} and {is_among('record_id', [record_id])}"
        return next(iter(crosswalk.read(["entity_id"], where)[0].to_pylist()), None)
