"""An exact search for close texts within blocks: it finds all that a full scan would."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from onefold.arrays import Ints, ranges, run_starts
from onefold.similarity.bounds import Bound, Segment
from onefold.similarity.measures import TOLERANCE, at_least
from onefold.similarity.scan import Floors, Pairs, Scan, batches
from onefold.similarity.vocabulary import Hashes, Vocabulary

# Up to this many texts, a block is scanned without an index.
SMALL_BLOCK = 12


class Index:
    """The distinct (block, text) among some references. Each is an entry, and `entry_of` gives each reference's."""

    def __init__(self, vocabulary: Vocabulary, bound: Bound, blocks: Ints, texts: Ints, block_count: int) -> None:
        self.vocabulary, self.bound = vocabulary, bound
        self._entries, self.entry_of = np.unique(self._joined(blocks, texts), return_inverse=True)
        self._blocks, self._texts = np.divmod(self._entries, max(len(vocabulary), 1))
        self._sizes = np.bincount(self._blocks, minlength=block_count)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._tables: dict[Segment, tuple[Hashes, Ints, Ints]] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def search(self, blocks: Ints, texts: Ints, floors: Floors) -> Iterator[Pairs]:
        """Batches of (query, entry of its block) that reach the query's floor. A pair may come more than once."""
        if not len(self):
            return
        wanted = self._joined(blocks, texts)
        entries = np.searchsorted(self._entries, wanted).clip(max=len(self) - 1)
        equal = np.flatnonzero(self._entries[entries] == wanted)
        equal = equal[at_least(np.ones(1), floors(equal))]
        yield Pairs(equal, entries[equal], np.ones(len(equal)))

        scan = Scan(self.vocabulary, self.bound, texts, self._texts, floors)
        unsettled = np.flatnonzero(floors(np.arange(len(blocks))) < 1 - TOLERANCE)
        sizes = self._sizes[blocks[unsettled]]
        small, large = unsettled[sizes <= SMALL_BLOCK], unsettled[sizes > SMALL_BLOCK]
        sizes = sizes[sizes <= SMALL_BLOCK]
        for batch in batches(sizes):
            yield scan.pairs(
                small[batch].repeat(sizes[batch]), ranges(self._starts[blocks[small[batch]]], sizes[batch])
            )
        if len(large):
            for found in self._search_segments(scan, blocks, large):
                # Two blocks may share a hash.
                yield found.where(blocks[found.queries] == self._blocks[found.references])

    def _search_segments(self, scan: Scan, blocks: Ints, queries: Ints) -> Iterator[Pairs]:
        lengths, length_of = np.unique(self.vocabulary.lengths[scan.query_texts[queries]], return_inverse=True)
        for segment, bucket in self._segments:
            shared = self.bound.shared(segment, lengths, np.full(1, self.bound.floor))
            near = queries[(shared <= np.minimum(lengths, segment.length))[length_of]]
            # A later segment may have moved further, so each query looks for it in more places.
            height = (1 << 20) // (2 * segment.number + 1) + 1
            for top in range(0, len(near), height):
                yield from self._search_segment(scan, segment, bucket, blocks, near[top : top + height])

    def _search_segment(
        self, scan: Scan, segment: Segment, bucket: Ints, blocks: Ints, queries: Ints
    ) -> Iterator[Pairs]:
        lengths, floors = self.vocabulary.lengths[scan.query_texts[queries]], scan.floors(queries)
        possible = self.bound.shared(segment, lengths, floors) <= np.minimum(lengths, segment.length)
        possible &= floors < 1 - TOLERANCE
        queries, lengths, floors = queries[possible], lengths[possible], floors[possible]
        least, greatest = self.bound.shifts(segment, lengths, floors)
        first = np.maximum(segment.start + least, 0)
        places = np.maximum(np.minimum(segment.start + greatest, lengths - segment.width) - first + 1, 0)
        queries = queries.repeat(places)
        if not len(queries):
            return
        probes = self.vocabulary.hashes(
            blocks[queries], scan.query_texts[queries], ranges(first, places), segment.width
        )
        order = np.argsort(probes)
        queries, probes = queries[order], probes[order]
        hashes, edges, bucket = self._table(segment, bucket)
        slots = np.searchsorted(hashes, probes).clip(max=len(hashes) - 1)
        hit = hashes[slots] == probes
        slots = slots[hit]
        yield from scan.slices(segment, bucket, queries[hit], edges[slots], edges[slots + 1] - edges[slots])

    @cached_property
    def _segments(self) -> list[tuple[Segment, Ints]]:
        """Each segment with its bucket: the entries of its length. The likeliest to raise floors come first."""
        entries = np.flatnonzero(self._sizes[self._blocks] > SMALL_BLOCK)
        lengths = self.vocabulary.lengths[self._texts[entries]]
        order = np.argsort(lengths, kind="stable")
        segments = []
        for bucket in np.split(entries[order], np.flatnonzero(run_starts(lengths[order]))[1:]):
            texts = self._texts[bucket]
            length = int(self.vocabulary.lengths[texts[0]])
            segments += [(segment, bucket) for segment in self.bound.segments(self.vocabulary, texts, length)]
        return sorted(segments, key=lambda item: (not item[0].width, item[0].number, -len(item[1])))

    def _table(self, segment: Segment, bucket: Ints) -> tuple[Hashes, Ints, Ints]:
        """The distinct hashes of a segment, where each one's slice begins, and the bucket in that order."""
        if segment not in self._tables:
            hashes = self.vocabulary.hashes(self._blocks[bucket], self._texts[bucket], segment.start, segment.width)
            order = np.argsort(hashes)
            firsts = np.flatnonzero(run_starts(hashes[order]))
            self._tables[segment] = hashes[order[firsts]], np.append(firsts, len(bucket)), bucket[order]
        return self._tables[segment]

    def _joined(self, blocks: Ints, texts: Ints) -> Ints:
        return blocks.astype(np.int64) * len(self.vocabulary) + texts
