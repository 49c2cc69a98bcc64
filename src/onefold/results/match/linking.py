"""The steps from a new record's keys to the entities that it links to, in order."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from onefold.arrays import sorted_distinct, whole
from onefold.errors import OnefoldError
from onefold.keys import parents
from onefold.pipeline.decisions import decisions_in
from onefold.results.match import candidates
from onefold.results.match.answers import Match
from onefold.results.match.entities import Entities
from onefold.results.match.holders import Holders
from onefold.results.match.neighbourhood import Neighbourhood
from onefold.results.match.origin import with_further_source
from onefold.results.match.outcome import resolved
from onefold.results.match.record import NewRecord
from onefold.results.match.rule_links import rule_links
from onefold.results.match.scoring import Scoring
from onefold.results.match.stored import StoredKeys
from onefold.results.match.wording import matches_in
from onefold.results.reader import Results
from onefold.threads import in_threads


class Linking:
    def __init__(self, results: Results, keys: pa.Table) -> None:
        self._plan, self._entity = results.plan, with_further_source(results.entity)
        self._stored, self._entities = StoredKeys(keys, finds_duplicates=bool(self._entity.passes)), Entities(results)
        self._scoring = Scoring(results, self._stored) if self._entity.scoring else None
        overrides = results.step("overrides") if results.has("overrides") else None
        self._decisions = decisions_in(overrides, results.step("keys"), results.entity)

    def prepare(self) -> None:
        entity, stored = self._entity, self._stored
        self._entities.load()
        searched = [stored.holders(name) for name in entity.matched]
        if entity.passes:
            searched += [candidates.typed_holders(stored, name) for fields in entity.passes.blocks for name in fields]
        searched += self._scoring.prepare() if self._scoring else []
        searched += [self._plain_ids] if entity.parent else []
        in_threads(Holders.build_index, dict.fromkeys(searched))

    def __call__(self, record: NewRecord) -> list[Match]:
        """Those that it would join, best first, and then those that it would be refused by."""
        entity, stored, scoring, parent = self._entity, self._stored, self._scoring, self._parent_of(record)
        duplicates = candidates.exact_duplicates(stored, entity, record)
        links = rule_links(self._plan, stored, record, duplicates)
        compared = scoring.candidates(record, duplicates) if scoring else duplicates
        if entity.passes:
            compared = candidates.in_pass_blocks(stored, entity.passes, record)
        if not len(wanted := sorted_distinct(compared, links["left_key"].to_numpy())):
            return []
        clusters = self._entities.around(wanted)
        around = Neighbourhood(entity, stored, clusters, record, duplicates, parent, self._decisions)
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
        named = self._stored.take(self._plain_ids.rows(plain[0].as_py()))
        named = named.append_column(parents.PLAIN_ID, pa.repeat(plain[0], len(named)))
        links = parents.parent_links(pa.table(child | {"record_key": [-1]}), named)
        return links[parents.PARENT_KEY][0].as_py() if len(links) else None

    @cached_property
    def _plain_ids(self) -> Holders:
        everyone = np.ones(len(self._stored.keys), dtype=bool)
        return Holders(parents.plain_ids(whole(self._stored.keys["record_id"])), everyone, everyone)
