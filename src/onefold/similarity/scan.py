"""Scoring queries against slices of reference texts, after a cheap filter on the characters they share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
from rapidfuzz.process import cdist, cpdist

from onefold.arrays import Flags, Floats, Ints, ranges, run_starts
from onefold.similarity.bounds import Bound, Segment
from onefold.similarity.measures import at_least
from onefold.similarity.vocabulary import Hashes, Vocabulary

BATCH = 1 << 17
# From this many pairs, queries that share their references are scored as a matrix.
LEAST_RECTANGLE = 1 << 13
# Above this share of a tile's pairs, scoring it whole is faster than picking pairs out.
DENSE_SHARE = 0.06
TILE, CACHED_TILE = 1 << 20, 1 << 15
FIRST_WIDTH, LAST_WIDTH, LEAST_BAND = 64, 1 << 13, 64

# The lowest score still of interest to each given query. It may rise between batches, and above 1 it ends the query.
Floors = Callable[[Ints], Floats]


class Pairs(NamedTuple):
    queries: Ints
    references: Ints
    scores: Floats

    def where(self, kept: Flags) -> Pairs:
        return Pairs(self.queries[kept], self.references[kept], self.scores[kept])


def batches(sizes: Ints, limit: int = BATCH) -> Iterator[slice]:
    """Runs of items whose sizes add up to about `limit`."""
    starts = np.flatnonzero(run_starts((np.cumsum(sizes) - sizes) // limit)).tolist()
    return starmap(slice, pairwise([*starts, len(sizes)]))


@dataclass(frozen=True)
class Scan:
    vocabulary: Vocabulary
    bound: Bound
    query_texts: Ints
    reference_texts: Ints
    floors: Floors

    def pairs(self, queries: Ints, references: Ints) -> Pairs:
        """Those of the pairs that differ and reach their floor. Equal texts are found without scoring."""
        left, right = self.query_texts[queries], self.reference_texts[references]
        differ = left != right
        scores = self.bound.scores(cpdist, self._strings(left[differ]), self._strings(right[differ]))
        found = Pairs(queries[differ], references[differ], scores)
        return found.where(at_least(scores, self.floors(found.queries)))

    def slices(self, segment: Segment, bucket: Ints, queries: Ints, starts: Ints, sizes: Ints) -> Iterator[Pairs]:
        """Scan each query against `bucket[start : start + size]`. Queries of one slice come together."""
        firsts = np.flatnonzero(run_starts(starts))
        counts = np.diff(firsts, append=len(starts))
        large = counts * sizes[firsts] >= LEAST_RECTANGLE
        for first, count in zip(firsts[large].tolist(), counts[large].tolist(), strict=True):
            references = bucket[starts[first] : starts[first] + sizes[first]]
            yield from self._rectangle(segment, queries[first : first + count], references)
        rest = np.repeat(~large, counts)
        queries, starts, sizes = queries[rest], starts[rest], sizes[rest]
        if not len(queries):
            return
        lacks = ~self._signatures(self.reference_texts[bucket])
        for batch in batches(sizes):
            spare, size = self._spare(segment, queries[batch])[0], sizes[batch]
            positions = ranges(starts[batch], size)
            missing = np.bitwise_count(
                self._signatures(self.query_texts[queries[batch]]).repeat(size) & lacks[positions]
            )
            possible = np.flatnonzero(missing.view(np.int8) <= spare.repeat(size))
            yield self.pairs(queries[batch].repeat(size)[possible], bucket[positions[possible]])

    def _rectangle(self, segment: Segment, queries: Ints, references: Ints) -> Iterator[Pairs]:
        references = references[np.argsort(self._signatures(self.reference_texts[references]))]
        # A narrow strip first: what it finds raises floors, and spares those queries much of the rest.
        width, done = min(max(FIRST_WIDTH, BATCH // len(queries)), LAST_WIDTH), 0
        while done < len(references) and len(queries):
            spares = self._spare(segment, queries)
            possible = (spares >= 0).all(axis=0)
            queries = queries[possible]
            yield from self._strip(queries, spares.compress(possible, axis=1), references[done : done + width])
            width, done = min(2 * width, LAST_WIDTH), done + width

    def _strip(self, queries: Ints, spares: Ints, references: Ints) -> Iterator[Pairs]:
        """Sorted by signature, a band of references has many bits in common, which rule out most queries at once."""
        has = self._signatures(self.query_texts[queries])
        width = max(LEAST_BAND, TILE // max(len(queries), 1))
        for first in range(0, len(references), width):
            band = references[first : first + width]
            signatures = self._signatures(self.reference_texts[band])
            in_none, in_all = ~np.bitwise_or.reduce(signatures), np.bitwise_and.reduce(signatures)
            missing, extra = np.bitwise_count(has & in_none), np.bitwise_count(in_all & ~has)
            near = np.flatnonzero((missing.view(np.int8) <= spares[0]) & (extra.view(np.int8) <= spares[1]))
            height = TILE // len(band)
            for top in range(0, len(near), height):
                rows = near[top : top + height]
                yield self._tile(queries[rows], spares[0, rows], band)

    def _tile(self, queries: Ints, spare: Ints, references: Ints) -> Pairs:
        left, right = self.query_texts[queries], self.reference_texts[references]
        has, lacks = self._signatures(left)[:, None], ~self._signatures(right)
        missing = np.empty((len(left), len(right)), dtype=np.uint8)
        height = CACHED_TILE // len(right)
        for top in range(0, len(left), height):
            np.bitwise_count(has[top : top + height] & lacks, out=missing[top : top + height])
        possible = missing.view(np.int8) <= spare[:, None]
        if np.count_nonzero(possible) < DENSE_SHARE * possible.size:
            rows, columns = np.divmod(np.flatnonzero(possible), len(right))
            return self.pairs(queries[rows], references[columns])
        scores = self.bound.scores(cdist, self._strings(left), self._strings(right))
        rows, columns = np.divmod(np.flatnonzero(at_least(scores, self.floors(queries)[:, None])), len(right))
        return Pairs(queries[rows], references[columns], scores[rows, columns])

    def _spare(self, segment: Segment, queries: Ints) -> Ints:
        """Two rows: how many of each query's characters a reference may lack, and how many more it may have.

        One is negative if no reference of this length will do.
        """
        lengths = self.vocabulary.lengths[self.query_texts[queries]]
        shared = self.bound.shared(segment, lengths, self.floors(queries))
        return np.clip([lengths - shared, segment.length - shared], -1, 64).astype(np.int8)

    def _signatures(self, texts: Ints) -> Hashes:
        return self.vocabulary.signatures[texts]

    def _strings(self, texts: Ints) -> list[str]:
        return self.vocabulary.objects[texts].tolist()
