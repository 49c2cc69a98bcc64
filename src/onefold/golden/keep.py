"""What each `keep` strategy prefers, and how a field's winner follows from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Floats, Ints, run_starts
from onefold.declaration.field import Keep
from onefold.fields.registry import type_of
from onefold.fields.strings import among, flags, matches
from onefold.golden.candidates import NONE, Score
from onefold.golden.spelling import spelling_scores
from onefold.golden.values import Choice, Values, is_text
from onefold.keys.columns import as_lists

_NUMBER = r"^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?$"
_TRUE, _FALSE = ("true", "t", "yes", "y", "1"), ("false", "f", "no", "n", "0")


@dataclass(frozen=True)
class Keeper:
    """Chooses as one field's `keep` and `trust` say: for that field, or for another of the group that it leads."""

    lead: Values
    sources: list[str]

    def winners(self, rows: Ints, values: Values | None = None) -> Ints:
        """For each entity the best of its rows, or NONE if it has none."""
        values, candidates, keep = values or self.lead, self.lead.candidates, self.lead.field.keep
        rows = candidates.narrow(rows, values.grades.take, values.grades)
        if keep == ["most_common"]:
            # Where an entity has one value, all that is left to choose is the record to credit.
            undisputed, rows = self._most_trusted(rows), values.disputed(rows)
            return np.where(values.is_disputed, self._by_strategies(rows, values), undisputed)
        return self._by_strategies(rows, values)

    def _by_strategies(self, rows: Ints, values: Values) -> Ints:
        best, candidates, keep = rows, self.lead.candidates, self.lead.field.keep
        for strategy in keep:
            for score in self._scores(strategy, values):
                best = candidates.narrow(best, score, values.codes.key if strategy == "most_common" else None)
        winners = self._most_trusted(best)
        return self._best_spelt(rows, winners, values) if keep[0] == "most_common" else winners

    def pooled(self) -> Choice:
        """For `all` and `concatenate`."""
        values, candidates = self.lead, self.lead.candidates
        rows = candidates.narrow(candidates.all[values.has_value(candidates.all)], values.grades.take)
        donors = values.choice(self._most_trusted(rows)).donors
        ranks = _ranks(_sortable(values, rows))
        order = np.lexsort((ranks, candidates.entity[rows]))
        rows = rows[order][run_starts(candidates.entity[rows][order], ranks[order])]
        if values.field.keep == ["all"]:
            pool = values.shown.take(values.places[rows])
            return Choice(as_lists(candidates.entity[rows], pool, candidates.entity_count), donors)
        texts = values.texts(rows)
        lists = as_lists(candidates.entity[rows], texts, candidates.entity_count)
        return Choice(pc.binary_join(lists, pa.scalar(", ", texts.type)), donors)

    def _scores(self, strategy: Keep, values: Values) -> Iterator[Score]:
        lead = self.lead
        sign = -1 if strategy in ("shortest", "smallest", "all_true") else 1
        match strategy:
            case "most_common":
                yield partial(_is_fit, values)
                yield partial(values.candidates.votes, values.codes.key)
            case "most_recent":
                yield lambda rows: lead.changed_at[lead.places[rows]]
            case "oldest":
                yield lambda rows: -lead.candidates.recency[rows]
            case "most_trusted":
                yield self._trust
            case "longest" | "shortest":
                yield lambda rows: _nulls_last(pc.utf8_length(lead.texts(rows)), sign)
            case "largest" | "smallest":
                # Text that is a number sorts as one, so that 100 is larger than 9.
                yield lambda rows: _nulls_last(_as_numbers(_meaning(lead, rows)), sign)
                yield lambda rows: _nulls_last(_ranked(_meaning(lead, rows)), sign)
            case "any_true" | "all_true":
                yield lambda rows: _nulls_last(_truths(_sortable(lead, rows)), sign)

    def _most_trusted(self, rows: Ints) -> Ints:
        """The candidates are already in the entity's order of trust."""
        candidates = self.lead.candidates
        return candidates.first(candidates.narrow(rows, self._trust) if self.lead.field.trust else rows)

    def _trust(self, rows: Ints) -> Ints:
        order = list(dict.fromkeys([*self.lead.field.trust, *self.sources]))
        return -np.array([order.index(source) for source in self.sources])[self.lead.candidates.source[rows]]

    def _best_spelt(self, rows: Ints, winners: Ints, values: Values) -> Ints:
        """Each winner gives way to the row with its key that is spelt best, or else most commonly."""
        candidates, (spelling, key) = values.candidates, values.codes
        if not is_text(values.shown):
            return winners
        rows = rows[key[rows] == key[winners[candidates.entity[rows]]]]
        rows = rows[candidates.disagree(spelling, rows)]
        rows = candidates.narrow(
            rows, lambda some: spelling_scores(values.field, values.texts(some), values.keys(some))
        )
        rows = candidates.narrow(rows, partial(candidates.votes, spelling), spelling)
        best = self._most_trusted(rows)
        return np.where(best == NONE, winners, best)


def _is_fit(values: Values, rows: Ints) -> Flags:
    """A value that is unfit, or that cleansing could not read, wins no vote against a sound one."""
    if values.cleansed is None:
        return np.ones(len(rows), dtype=bool)
    keys, unfit = values.match_keys(rows), type_of(values.field).unfit
    is_read = flags(keys.is_valid())
    return is_read & ~matches(keys.fill_null(""), unfit) if unfit else is_read


def _sortable(values: Values, rows: Ints) -> pa.Array:
    """Arrow cannot sort lists and the like, so they go by their text."""
    kind = values.shown.type
    is_plain = is_text(values.shown) or pa.types.is_decimal(kind) or pa.types.is_primitive(kind)
    return values.shown.take(values.places[rows]) if is_plain and not pa.types.is_interval(kind) else values.texts(rows)


def _meaning(values: Values, rows: Ints) -> pa.Array:
    """Dates and numbers that are held as text go by their keys."""
    if values.cleansed is not None and is_text(values.shown) and type_of(values.field).learning:
        return values.match_keys(rows)
    return _sortable(values, rows)


def _ranks(values: pa.Array) -> Ints:
    return pc.rank(values, tiebreaker="dense").to_numpy().astype(np.int64)


def _ranked(values: pa.Array) -> pa.Array:
    return pa.array(_ranks(values), mask=flags(values.is_null()))


def _as_numbers(values: pa.Array) -> pa.Array:
    if not is_text(values):
        return pa.nulls(len(values))
    return pc.if_else(pc.match_substring_regex(values, _NUMBER), values, None).cast(pa.float64())


def _truths(values: pa.Array) -> pa.Array:
    if not is_text(values):
        return values.cast(pa.float64()).cast(pa.bool_())
    words = pc.utf8_lower(values)
    is_true = among(words, _TRUE)
    return pa.array(is_true, mask=~is_true & ~among(words, _FALSE))


def _nulls_last(numbers: pa.Array, sign: int) -> Floats:
    return pc.multiply(numbers.cast(pa.float64()), sign).fill_null(-np.inf).to_numpy()
