"""Distinct texts, in the forms that the search needs. Everything else names a text by its position here."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from onefold.arrays import Floats, Ints, ranges
from onefold.similarity.measures import as_objects

type Hashes = NDArray[np.uint64]

# A signature counts 32 classes of characters in unary, and gives the commonest classes the most bits.
CLASS_BITS = np.repeat([4, 3, 2, 1], [2, 8, 10, 12])
CLASS_SHIFTS = (np.cumsum(CLASS_BITS) - CLASS_BITS).astype(np.uint64)
HASH_BASE = np.uint64(0x9E3779B97F4A7C15)
CHUNK = 1 << 13
SAMPLE = 128


class Vocabulary:
    def __init__(self, texts: pa.Array) -> None:
        self._texts = texts

    def __len__(self) -> int:
        return len(self._texts)

    @cached_property
    def objects(self) -> NDArray[np.object_]:
        return as_objects(self._texts)

    @cached_property
    def lengths(self) -> Ints:
        return pc.utf8_length(self._texts).to_numpy().astype(np.int64)

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum(self.lengths) - self.lengths

    @cached_property
    def _characters(self) -> NDArray[np.uint32]:
        return np.frombuffer("".join(self.objects.tolist()).encode("utf-32-le"), dtype=np.uint32)

    @cached_property
    def signatures(self) -> Hashes:
        """Each bit that one text has and another lacks stands for a character of the first that the second lacks."""
        sample = self._characters[:: len(self._characters) // 100_003 + 1]
        frequencies = np.bincount(sample, minlength=int(self._characters.max(initial=0)) + 1)
        class_of = np.empty(len(frequencies), dtype=np.uint8)
        class_of[np.argsort(-frequencies, kind="stable")] = np.arange(len(frequencies)) % len(CLASS_BITS)
        signatures = np.empty(len(self), dtype=np.uint64)
        for first in range(0, len(self), CHUNK):
            lengths, start = self.lengths[first : first + CHUNK], self._starts[first]
            cells = np.repeat(np.arange(len(lengths)) * len(CLASS_BITS), lengths)
            cells += class_of[self._characters[start : start + len(cells)]]
            counts = np.bincount(cells, minlength=len(lengths) * len(CLASS_BITS)).reshape(len(lengths), -1)
            unary = (1 << np.minimum(counts, CLASS_BITS)) - 1
            signatures[first : first + CHUNK] = (unary.view(np.uint64) << CLASS_SHIFTS).sum(axis=1)
        return signatures

    def hashes(self, blocks: Ints, texts: Ints, start: Ints | int, width: int) -> Hashes:
        """A hash of each block together with `width` characters of its text."""
        hashes, positions = blocks.astype(np.uint64), self._starts[texts] + start
        for offset in range(width):
            hashes *= HASH_BASE
            hashes += self._characters[positions + offset]
        return hashes

    def information(self, texts: Ints) -> Floats:
        """For texts of one length, how well each position tells them apart."""
        sample = texts[:: len(texts) // SAMPLE + 1]
        characters = self._characters[ranges(self._starts[sample], self.lengths[sample])].reshape(len(sample), -1)
        return -np.log((characters[:, None] == characters).mean(axis=(0, 1)))
