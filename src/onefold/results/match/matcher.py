"""The steps of matching one record, in order."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pyarrow as pa

from onefold.arrays import sorted_distinct, whole
from onefold.errors import OnefoldError
from onefold.keys import parents
from onefold.pipeline.decisions import decisions_in
from onefold.results.match import candidates
from onefold.results.match.answers import Answer, Match
from onefold.results.match.entities import Entities
from onefold.results.match.holders import Holders
from onefold.results.match.neighbourhood import Neighbourhood
from onefold.results.match.origin import source_rank, with_further_source
from onefold.results.match.outcome import resolved
from onefold.results.match.record import Cleansing, NewRecord
from onefold.results.match.rule_links import rule_links
from onefold.results.match.scoring import Scoring
from onefold.results.match.stored import StoredKeys, read_keys
from onefold.results.match.wording import matches_in
from onefold.results.reader import Results
from onefold.threads import in_threads


class Matcher:
    """Answers for the build that `results` reads. It needs their engine until it is prepared, and never after."""

    def __init__(self, results: Results) -> None:
        self._results, self._plan, self._entity = results, results.plan, with_further_source(results.entity)
        self._cleansing, self._entities = Cleansing(results), Entities(results)
        overrides = results.step("overrides") if results.has("overrides") else None
        self._decisions = decisions_in(overrides, results.step("keys"), results.entity)
        self._is_prepared = False

    def prepare(self) -> None:
        """Read and index all that any call needs. Calls are then quick, and may come from several threads."""
        if self._is_prepared:
            return
        entity, stored = self._entity, self._stored
        self._entities.load()
        self._cleansing.references.load()
        searched = [stored.holders(name) for name in entity.matched]
        if entity.passes:
            searched += [candidates.typed_holders(stored, name) for fields in entity.passes.blocks for name in fields]
        searched += self._scoring.prepare() if self._scoring else []
        searched += [self._plain_ids] if entity.parent else []
        in_threads(Holders.build_index, dict.fromkeys(searched))
        self._is_prepared = True

    def match(self, values: Mapping[str, list[str]], source: str | None = None) -> list[Match]:
        """The entities that a record with these values, as typed, would join. Bad input raises `OnefoldError`."""
        return self.answer(values, source).matches

    def answer(self, values: Mapping[str, list[str]], source: str | None = None) -> Answer:
        """`match`, with the links that would be refused and the values that were ignored."""
        record = self._cleansing(values, source_rank(self._plan, source))
        found = self._linked(record)
        refused = [match for match in found if match.refused_because]
        return Answer([match for match in found if not match.refused_because], refused, record.ignored)

    def _linked(self, record: NewRecord) -> list[Match]:
        entity, stored, scoring, parent = self._entity, self._stored, self._scoring, self._parent_of(record)
        duplicates = candidates.exact_duplicates(stored, entity, record)
        links = rule_links(self._plan, stored, record, duplicates)
        compared = scoring.candidates(record, duplicates) if scoring else duplicates
        if entity.passes:
            compared = candidates.in_pass_blocks(stored, entity.passes, record)
        if not len(wanted := sorted_distinct(compared, links["left_key"].to_numpy())):
            return []
        around = Neighbourhood(entity, stored, self._entities.around(wanted), record, parent, self._decisions)
        scored = scoring.scored(around, around.places(compared)) if scoring else None
        found = resolved(entity, self._plan.combinations, around, links, scored)
        return matches_in(self._plan, self._entities, around, scored, found) if found else []

    def _parent_of(self, record: NewRecord) -> int | None:
        if record.parent_id is None:
            return None
        if record.source_rank == len(self._plan.sources):
            raise OnefoldError(
                f"{self._entity.parent} is the id of a record in the same source, so name the record's source: "
                f"{', '.join(self._plan.sources)}."
            )
        written = pa.array([record.parent_id])
        plain = parents.plain_ids(written)
        child = {parents.WRITTEN: written, parents.PLAIN_PARENT_ID: plain, "source_rank": [record.source_rank]}
        named = self._stored.keys.take(self._plain_ids.rows(plain[0].as_py()))
        named = named.append_column(parents.PLAIN_ID, pa.repeat(plain[0], len(named)))
        links = parents.parent_links(pa.table(child | {"record_key": [-1]}), named)
        return links[parents.PARENT_KEY][0].as_py() if len(links) else None

    @cached_property
    def _stored(self) -> StoredKeys:
        return read_keys(self._results)

    @cached_property
    def _scoring(self) -> Scoring | None:
        return Scoring(self._results, self._stored) if self._entity.scoring else None

    @cached_property
    def _plain_ids(self) -> Holders:
        everyone = np.ones(len(self._stored.keys), dtype=bool)
        return Holders(parents.plain_ids(whole(self._stored.keys["record_id"])), everyone, everyone)
