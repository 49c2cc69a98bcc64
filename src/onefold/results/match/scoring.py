"""The last build's scoring model and term frequencies, applied to a new record and its candidates."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints, sorted_distinct
from onefold.clustering.score_links import Scored
from onefold.pipeline.model import parameters_of
from onefold.results.match import candidates
from onefold.results.match.compared import RememberingModel
from onefold.results.match.holders import Holders
from onefold.results.match.nearest import Nearest
from onefold.results.match.neighbourhood import Neighbourhood
from onefold.results.match.origin import with_further_rates, with_further_source
from onefold.results.match.record import NewRecord
from onefold.results.match.stored import StoredKeys
from onefold.results.reader import Results
from onefold.scoring import Profile, idle_in, levels, profile
from onefold.scoring.coding import are_counted, code, count_columns, kins_of
from onefold.scoring.comparisons import Comparison, comparisons_of
from onefold.scoring.grams import document_frequencies, trigrams
from onefold.scoring.narrowing import narrowed_entity, narrowed_keys
from onefold.scoring.nearest import spelled_comparisons
from onefold.scoring.pairs import pack
from onefold.scoring.score import score
from onefold.scoring.table import from_table
from onefold.scoring.texts import gram_weights
from onefold.scoring.totals import Summary, Totals
from onefold.threads import in_threads

MOST_EXPECTED = 300


def _pairs_of_groups(own: Profile, clusters: Ints, new: int) -> Ints:
    """The pairs that scoring the groups is likely to need: in each cluster, and with the new record."""
    records = own.representatives[:MOST_EXPECTED]
    one, other = records[np.array(np.triu_indices(len(records), 1))]
    return pack(one, other)[(clusters[one] == clusters[other]) | (one == new) | (other == new)]


class Scoring:
    def __init__(self, results: Results, stored: StoredKeys) -> None:
        table = parameters_of(results.step("current_model").read())
        self._idle = idle_in(table)
        self.entity = with_further_source(narrowed_entity(results.entity, self._idle))
        self.stored = StoredKeys(narrowed_keys(self.entity, stored.keys)) if self._idle else stored
        self._comparisons = {comparison.name: comparison for comparison in comparisons_of(self.entity)}
        self._kins = kins_of(self.entity)
        ranks, count = self.stored.source_ranks, len(self.entity.sources)
        records, sizes = (np.bincount(own, minlength=count) for own in (ranks, ranks[self.stored.is_representative]))
        self._totals = Totals(self.entity, records, sizes, {}, {})
        model = from_table(table, results.entity)
        self._model = replace(model, rates=with_further_rates(model.rates, results.entity, self._totals.source_sizes))
        self._blocking = {rule: self._named(rule.comparisons) for rule in model.rules if rule.comparisons}
        self._nearest_count = max((rule.size for rule in model.rules if not rule.comparisons), default=0)

    def prepare(self) -> list[Holders]:
        """Gives the columns that are searched."""
        _ = self._searches, self._gram_weights, self._summaries
        blocked = (comparison for comparisons in self._blocking.values() for comparison in comparisons)
        return [
            *(self.stored.holders(name) for name in self.entity.matched),
            *(candidates.compared_holders(self.stored, comparison) for comparison in self._comparisons.values()),
            *(candidates.blocking_holders(self.stored, comparison) for comparison in blocked),
        ]

    def candidates(self, record: NewRecord, duplicates: Ints) -> Ints:
        """`duplicates` are exact in all fields, the idle ones too."""
        stored = self.stored
        found = [candidates.exact_duplicates(stored, self.entity, record) if self._idle else duplicates]
        found.append(candidates.in_blocks(stored, self._totals, self._blocking, record))
        is_rival = self._totals.duplicate_free[record.source_rank] and self._searches
        is_allowed = stored.source_ranks != record.source_rank if is_rival else None
        found += [search(record.keys, self._nearest_count, is_allowed) for search in self._searches]
        return sorted_distinct(*found)

    def scored(self, around: Neighbourhood, compared: Ints) -> Scored:
        """The pairs of the new record with the places `compared`, and of each representative with itself."""
        own = self._profile(narrowed_keys(self.entity, around.keys) if self._idle else around.keys, around.new)
        others, new = own.representative_of[compared], own.representative_of[around.new]
        with_duplicates = np.flatnonzero(own.standing_for > 1)
        pairs = sorted_distinct(pack(others[others != new], new), pack(with_duplicates, with_duplicates))
        model = RememberingModel(**vars(self._model))
        model.expect(_pairs_of_groups(own, around.stored_clusters, new))
        return Scored(own, model, score(own, pairs, model))

    def _profile(self, keys: pa.Table, new: int) -> Profile:
        """With the term frequencies that the next build would count."""
        is_added = are_counted(keys) & (np.arange(len(keys)) == new)
        summaries, kins = dict(self._summaries), [code(keys, comparisons) for comparisons in self._kins]
        every = {coded.comparison: coded.values.texts for kin in kins for coded in kin}
        found = in_threads(lambda own: candidates.compared_holders(self.stored, own).counts(every[own]), every)
        stored_counts = dict(zip(every, found, strict=True))
        for kin in kins:
            counts = []
            for coded in kin:
                added, known = coded.counts(is_added)[:-1], summaries[coded.comparison.name]
                counts.append(stored_counts[coded.comparison] + added)
                summaries[coded.comparison.name] = known._replace(
                    held=known.held + int(added.sum()), has_several=known.has_several or coded.has_several
                )
            for name, column in count_columns(kin, np.array(counts), len(keys)).items():
                keys = keys.append_column(name, column)
        # `record_counts` says where each source's keys lie, and here those are places.
        record_counts = np.bincount(keys["source_rank"].to_numpy(), minlength=len(self.entity.sources))
        totals = replace(
            self._totals, record_counts=record_counts, summaries=summaries, gram_weights=self._gram_weights
        )
        return profile(keys, self.entity, totals)

    @cached_property
    def _summaries(self) -> dict[str, Summary]:
        """Only learning reads `agreement`, which would take a count of every value."""
        holders = {name: candidates.compared_holders(self.stored, own) for name, own in self._comparisons.items()}
        return {name: Summary(own.total(), np.nan, own.has_several()) for name, own in holders.items()}

    @cached_property
    def _gram_weights(self) -> dict[str, Floats]:
        weights: dict[str, Floats] = {}
        for kin in self._kins:
            if names := [comparison.name for comparison in kin if comparison.scale is levels.TEXTS]:
                texts = code(self.stored.keys, kin)[0].values.texts
                weights |= dict.fromkeys(names, gram_weights(document_frequencies(trigrams(texts)), len(texts)))
        return weights

    @cached_property
    def _searches(self) -> list[Nearest]:
        searched = spelled_comparisons(self.entity) if self._nearest_count else []
        return [Nearest(self.stored, self._totals, self._named(names)) for names in searched]

    def _named(self, names: tuple[str, ...]) -> list[Comparison]:
        return [self._comparisons[name] for name in names]
