"""Finding entities by any value or id, through an inverted index in memory."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints, encode, flatten, sorted_distinct, texts_of, utf8_bytes, whole
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.fields.folding import fold
from onefold.fields.strings import not_ascii, replace, where
from onefold.keys.cleanse import search_keys
from onefold.results.reader import Results, Row
from onefold.results.values import as_text, title_of
from onefold.threads import in_threads

MAX_WORDS = 12
# These are written in many ways, so they are also found by their match key.
KEYED_TYPES = ("phone", "identifier", "postcode", "date", "email", "domain")
# Starts a term that is an id or a key, and must be matched whole. No word has it.
WHOLE = "="
LAST_CHARACTER = "\U0010ffff"
WITHOUT_PUNCTUATION = np.array([byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)], np.uint8)
Terms = tuple[Ints, pa.Array]
"""Rows of the golden records, and a term of each."""


@dataclass(frozen=True)
class Hit:
    entity_id: str
    title: str
    record_count: int
    golden: dict[str, str | None]


class Index:
    """It needs no engine once it is made, so any thread may search it."""

    def __init__(self, results: Results) -> None:
        self._entity, golden = results.entity, results.mart("golden")
        self._keyed = {name: field for name, field in self._entity.matched.items() if field.type in KEYED_TYPES}
        self._golden = golden.read(["entity_id", "record_count", *results.plan.fields]).combine_chunks()
        rows, terms = zip(*self._all_terms(results), strict=True)
        codes, distinct = encode(pa.chunked_array(terms, pa.string()))
        order = pc.sort_indices(distinct).to_numpy()
        ranks = np.empty(len(order), dtype=np.int64)
        ranks[order] = np.arange(len(order))
        postings = sorted_distinct(ranks[codes] << 32 | np.concatenate(rows))
        self._terms, self._rows = distinct.take(order), postings.astype(np.int32)
        self._starts = np.r_[0, np.cumsum(np.bincount(postings >> 32, minlength=len(order)))]

    def search(self, text: str, limit: int) -> tuple[int, list[Hit]]:
        """How many entities have this id or key, or a word that starts with each of its words, and the best of them."""
        text = text.strip()
        words = list(dict.fromkeys(_words(pa.array([text]))[1].to_pylist()))[:MAX_WORDS]
        scores = np.full(len(self._golden), bool(words), dtype=np.int8)
        for word in words:
            has_word = np.zeros(len(scores), dtype=bool)
            has_word[self._holders(word, word + LAST_CHARACTER)] = True
            scores *= has_word
            exact = self._holders(word, word + "\0")
            scores[exact] += scores[exact] > 0
        for term in self._whole_terms(text):
            scores[self._holders(WHOLE + term, WHOLE + term + "\0")] = MAX_WORDS + 2
        found = np.flatnonzero(scores)
        best = found[np.argsort(-scores[found], kind="stable")[:limit]]
        return len(found), [self._hit(row) for row in self._golden.take(best).to_pylist()]

    def hit(self, entity_id: str) -> Hit:
        rows = self._golden.take(self._holders(WHOLE + entity_id, WHOLE + entity_id + "\0")).to_pylist()
        return next(self._hit(row) for row in rows if row["entity_id"] == entity_id)

    def _holders(self, first: str, stop: str) -> Ints:
        low, high = (bisect_left(self._terms, term, key=lambda scalar: scalar.as_py()) for term in (first, stop))
        return self._rows[self._starts[low] : self._starts[high]]

    def _whole_terms(self, text: str) -> set[str]:
        terms = {text}
        for field in self._keyed.values() if text else ():
            with suppress(OnefoldError):
                terms.update(search_keys(pa.array([text]), field).drop_null().to_pylist())
        return terms

    def _hit(self, row: Row) -> Hit:
        golden = {name: as_text(row[name]) for name in self._entity.fields}
        return Hit(row["entity_id"], title_of(self._entity, golden), row["record_count"], golden)

    def _all_terms(self, results: Results) -> Iterator[Terms]:
        ids, staged, keys = whole(self._golden["entity_id"]), results.step("records"), results.step("keys")
        yield _whole(np.arange(len(ids)), ids)

        slots = [staged.as_text(slot) for field in results.plan.fields.values() for slot in field.slots]
        rows, (record_ids, *columns) = _by_entity(results, staged, ["record_id", *slots], ids)
        yield _whole(rows, record_ids)
        yield from ((rows[places], words) for places, words in in_threads(_words, [record_ids, *columns]))

        if self._keyed:
            rows, columns = _by_entity(results, keys, [keys.quote(name) for name in self._keyed], ids)
            yield from (_whole(rows, column) for column in columns)

        if results.has("corrections"):
            corrected = results.mart("field_sources").read(["entity_id", "field"], "is_correction")
            rows = pc.index_in(corrected["entity_id"], ids).to_numpy()
            cells = zip(self._golden.take(rows).to_pylist(), corrected["field"].to_pylist(), strict=True)
            places, words = _words(pa.array([as_text(row[field]) for row, field in cells], pa.string()))
            yield rows[places], words


def _by_entity(results: Results, records: Frame, columns: list[str], ids: pa.Array) -> tuple[Ints, list[pa.Array]]:
    """Each record's place among the entity ids, and its columns. The join leaves out erased records."""
    named = ", ".join(f"{sql} as value_{place}" for place, sql in enumerate(columns))
    sql = f"""
        select crosswalk.entity_id, {", ".join(f"value_{place}" for place in range(len(columns)))}
        from (select source_name, record_id, {named} from records) as own
        inner join crosswalk on own.source_name = crosswalk.source_name and own.record_id = crosswalk.record_id
        where crosswalk.entity_id in (select entity_id from golden)"""
    tables = {"records": records, "crosswalk": results.mart("crosswalk"), "golden": results.mart("golden")}
    entity_ids, *values = records.engine.sql(sql, **tables).read().columns
    return pc.index_in(entity_ids, ids).to_numpy(), [whole(column) for column in values]


def _whole(rows: Ints, column: pa.Array) -> Terms:
    places, texts = flatten(column)
    return rows[places], pc.binary_join_element_wise(WHOLE, texts.cast(pa.string()), "")


def _words(column: pa.Array) -> Terms:
    """Without case or accents. Chinese and Japanese have no spaces, so each Han character is a word."""
    rows, texts = flatten(column)
    folded = fold(texts)
    offsets, data = utf8_bytes(where(folded, not_ascii(folded), lambda wide: replace(wide, r"(\p{Han})", r" \1 ")))
    places, words = flatten(pc.ascii_split_whitespace(texts_of(offsets, WITHOUT_PUNCTUATION[data])))
    is_word = pc.binary_length(words).to_numpy() > 0
    return rows[places[is_word]], words.filter(is_word)
