"""Rows that share a block and are close in several columns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from rapidfuzz.process import cpdist

from onefold.arrays import Floats, Ints, encode
from onefold.similarity.bounds import Bound
from onefold.similarity.index import Index
from onefold.similarity.measures import at_least
from onefold.similarity.scan import BATCH, Floors, Pairs
from onefold.similarity.vocabulary import Vocabulary

SAMPLE = 2000


class Column(NamedTuple):
    """One comparison, with the text of each query and each reference."""

    bound: Bound
    vocabulary: Vocabulary
    queries: Ints
    references: Ints

    @classmethod
    def of(cls, bound: Bound, queries: pa.Array, references: pa.Array) -> Column:
        codes, texts = encode(pa.concat_arrays([side.cast(pa.large_string()) for side in (queries, references)]))
        return cls(bound, Vocabulary(texts), codes[: len(queries)], codes[len(queries) :])


class Join:
    """Blocks are numbered from zero. References that agree in block and every column are one entry.

    The entries found in one column are the blocks searched in the next, so a common value is compared once.
    """

    def __init__(self, query_blocks: Ints, reference_blocks: Ints, columns: Sequence[Column]) -> None:
        self._query_blocks = query_blocks
        self.entry_of = reference_blocks
        self.entry_count = int(max(query_blocks.max(initial=-1), reference_blocks.max(initial=-1))) + 1
        self._levels: list[tuple[Column, Index]] = []
        for column in _strictest_first(columns, query_blocks, reference_blocks):
            index = Index(column.vocabulary, column.bound, self.entry_of, column.references, self.entry_count)
            self._levels.append((column, index))
            self.entry_of, self.entry_count = index.entry_of, len(index)

    def search(self, floors: Floors) -> Iterator[Pairs]:
        """Batches of (query, entry) within every bound, with the sum of their scores. A pair may come more than once.

        `floors` gives the least sum still of interest, and is asked again as the search goes on.
        """
        count = len(self._query_blocks)
        return self._search(0, Pairs(np.arange(count), self._query_blocks, np.zeros(count)), floors)

    def _search(self, level: int, so_far: Pairs, floors: Floors) -> Iterator[Pairs]:
        if level == len(self._levels):
            yield so_far
            return
        column, index = self._levels[level]
        later = len(self._levels) - level - 1

        def own_floors(rows: Ints) -> Floats:
            return (floors(so_far.queries[rows]) - so_far.scores[rows] - later).clip(column.bound.floor, 2)

        found = index.search(so_far.references, column.queries[so_far.queries], own_floors)
        for rows, entries, scores in _gathered(found, len(index)) if later else found:
            yield from self._search(
                level + 1, Pairs(so_far.queries[rows], entries, so_far.scores[rows] + scores), floors
            )


def shared_blocks(columns: Sequence[tuple[pa.Array, pa.Array]]) -> tuple[Ints, Ints]:
    """Number the queries and the references so that those equal in every column agree; -1 where one is null."""
    blocks = None
    for queries, references in columns:
        codes, values = encode(pa.concat_arrays([queries, references]))
        if blocks is not None:
            joined = blocks.astype(np.int64) * len(values) + codes
            codes = encode(pa.array(joined, mask=(blocks < 0) | (codes < 0)))[0]
        blocks = codes
    assert blocks is not None
    return blocks[: len(queries)], blocks[len(queries) :]


def distinct(batches: Sequence[Pairs], reference_count: int) -> Pairs:
    """The pairs of several batches, each once, in order."""
    queries, references, scores = (np.concatenate(side) for side in zip(*batches, strict=True))
    _, firsts = np.unique(queries.astype(np.int64) * reference_count + references, return_index=True)
    return Pairs(queries[firsts], references[firsts], scores[firsts])


def _gathered(found: Iterable[Pairs], reference_count: int) -> Iterator[Pairs]:
    """Fewer and larger batches, since every search has a fixed cost."""
    held, size = [], 0
    for pairs in found:
        held.append(pairs)
        size += len(pairs.queries)
        if size >= BATCH:
            yield distinct(held, reference_count)
            held, size = [], 0
    if size:
        yield distinct(held, reference_count)


def _strictest_first(columns: Sequence[Column], query_blocks: Ints, reference_blocks: Ints) -> Sequence[Column]:
    """Ordered by how often unequal texts of one block pass, in a sample. The order affects only speed."""
    if len(columns) < 2:
        return columns
    sizes = np.bincount(reference_blocks, minlength=int(query_blocks.max(initial=0)) + 1)
    partners = sizes[query_blocks]
    if not partners.any():
        return columns
    random = np.random.default_rng(0)
    queries = random.choice(len(partners), SAMPLE, p=partners / partners.sum())
    places = (np.cumsum(sizes) - sizes)[query_blocks[queries]] + random.integers(partners[queries])
    references = np.argsort(reference_blocks, kind="stable")[places]

    def passing(column: Column) -> int:
        left, right = column.queries[queries], column.references[references]
        texts = column.vocabulary.objects
        scores = column.bound.scores(cpdist, texts[left].tolist(), texts[right].tolist())
        return int(np.count_nonzero(at_least(scores, column.bound.floor) & (left != right)))

    return sorted(columns, key=passing)
