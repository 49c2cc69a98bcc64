"""Bounds on how far apart two texts may be, and what each implies that an index can use.

Every bound gives a score, which is 1 for equal texts alone. A floor is the least score still of interest.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import distance

from onefold.arrays import Floats, Ints
from onefold.similarity.measures import TOLERANCE, damerau
from onefold.similarity.vocabulary import Vocabulary

# Far above rounding error, so that a filter never drops a pair that the exact test would keep.
MARGIN = 1000 * TOLERANCE
WINKLER_PREFIX, WINKLER_WEIGHT, WINKLER_FROM = 4, 0.1, 0.7


class Segment(NamedTuple):
    """The same positions in all references of one length. A close text contains one of a reference's segments."""

    length: int
    number: int
    start: int
    width: int


class Bound(ABC):
    floor: float

    @abstractmethod
    def scores(self, process: Callable[..., Any], left: list[str], right: list[str]) -> Floats:
        """Score by rapidfuzz's `cpdist` or `cdist`. Scores below the floor need not be exact."""

    @abstractmethod
    def segments(self, vocabulary: Vocabulary, texts: Ints, length: int) -> list[Segment]:
        """Where to cut these reference texts."""

    @abstractmethod
    def shared(self, segment: Segment, lengths: Ints, floors: Floats) -> Floats:
        """The fewest characters that a text found through this segment must have in common with the reference."""

    def shifts(self, segment: Segment, lengths: Ints, floors: Floats) -> tuple[Ints, Ints]:
        """The least and the greatest distance by which the segment may have moved."""
        return np.zeros_like(lengths), np.zeros_like(lengths)


class _EditBound(Bound):
    """By the pigeonhole principle, k edits leave one of a text's k + 1 segments unchanged."""

    gap = 0

    @abstractmethod
    def _edits(self, longer: Ints, floors: Floats) -> Floats:
        """The most edits that reach the floor."""

    @abstractmethod
    def _most_edits(self, length: int) -> int:
        """The most edits between a text of this length and any close text."""

    def segments(self, vocabulary: Vocabulary, texts: Ints, length: int) -> list[Segment]:
        count = self._most_edits(length) + 1
        if length < 2 * count or len(texts) < 4 * count**2:
            return [Segment(length, 0, 0, 0)]
        # Segments get equal information, not equal length. Otherwise a prefix common to all texts could fill one.
        information = vocabulary.information(texts) + 0.01
        # A character that straddles a cut is the gap, if there is one, and otherwise goes to the nearer side.
        reached = np.cumsum(information) - (0 if self.gap else information / 2)
        cuts = np.searchsorted(reached, information.sum() * np.arange(1, count) / count).tolist()
        starts, ends = [0, *(cut + self.gap for cut in cuts)], [*cuts, length]
        if any(end <= start for start, end in zip(starts, ends, strict=True)):
            return [Segment(length, 0, 0, 0)]
        return [Segment(length, number, start, ends[number] - start) for number, start in enumerate(starts)]

    def shared(self, segment: Segment, lengths: Ints, floors: Floats) -> Floats:
        longer = np.maximum(lengths, segment.length)
        return longer - self._edits(longer, floors)

    def shifts(self, segment: Segment, lengths: Ints, floors: Floats) -> tuple[Ints, Ints]:
        # Some unchanged segment has no more edits before it than segments before it. The other edits come after it.
        after = self._edits(np.maximum(lengths, segment.length), floors).astype(np.int64) - segment.number
        growth = lengths - segment.length
        return np.maximum(-segment.number, growth - after), np.minimum(segment.number, growth + after)


class Levenshtein(_EditBound):
    """At most so many edits. The score is 1 - edits."""

    def __init__(self, edits: int) -> None:
        self.edits = min(edits, 1 << 30)
        self.floor = 1.0 - self.edits

    def scores(self, process: Callable[..., Any], left: list[str], right: list[str]) -> Floats:
        return 1.0 - process(left, right, scorer=distance.Levenshtein.distance, score_cutoff=self.edits, dtype=np.int32)

    def _edits(self, longer: Ints, floors: Floats) -> Floats:
        return np.floor(1 - floors + MARGIN)

    def _most_edits(self, length: int) -> int:
        return self.edits


class Damerau(Levenshtein):
    """At most so many edits, where swapping two neighbours is one."""

    # With a character between segments, no swap touches two of them.
    gap = 1

    def scores(self, process: Callable[..., Any], left: list[str], right: list[str]) -> Floats:
        # Optimal string alignment is far faster. It is equal up to two edits, and at most 1.5 times as large beyond.
        most = self.edits * 3 // 2
        edits = process(left, right, scorer=distance.OSA.distance, score_cutoff=most, dtype=np.int32)
        unsure = np.nonzero((edits > 2) & (edits <= most))
        one, other = [left[row] for row in unsure[0].tolist()], [right[row] for row in unsure[-1].tolist()]
        edits[unsure] = damerau(np.array(one, dtype=object), np.array(other, dtype=object), self.edits)
        return 1.0 - edits


class NormalisedLevenshtein(_EditBound):
    """1 - edits / longer length is at least the floor."""

    def __init__(self, floor: float) -> None:
        self.floor = floor

    def scores(self, process: Callable[..., Any], left: list[str], right: list[str]) -> Floats:
        scorer, cutoff = distance.Levenshtein.normalized_similarity, max(self.floor - 0.001, 0)
        return process(left, right, scorer=scorer, score_cutoff=cutoff, dtype=np.float64)

    def _edits(self, longer: Ints, floors: Floats) -> Floats:
        return np.floor((1 - floors + MARGIN) * longer)

    def _most_edits(self, length: int) -> int:
        return int(length / max(self.floor - MARGIN, MARGIN)) - length


class JaroWinkler(Bound):
    """Segments are prefixes, longest first: the shorter the shared prefix, the more of the rest must be shared."""

    def __init__(self, floor: float) -> None:
        self.floor = floor

    def scores(self, process: Callable[..., Any], left: list[str], right: list[str]) -> Floats:
        return process(left, right, scorer=distance.JaroWinkler.similarity, dtype=np.float64)

    def segments(self, vocabulary: Vocabulary, texts: Ints, length: int) -> list[Segment]:
        widths = range(min(length, WINKLER_PREFIX), -1, -1)
        return [Segment(length, number, 0, width) for number, width in enumerate(widths)]

    def shared(self, segment: Segment, lengths: Ints, floors: Floats) -> Floats:
        bonus = segment.width * WINKLER_WEIGHT
        jaro = np.maximum((floors - bonus) / (1 - bonus), np.minimum(floors, WINKLER_FROM)) - MARGIN
        # Jaro is the mean of matches / one length, matches / the other, and a term of at most 1.
        return np.ceil((3 * jaro - 1) * lengths * segment.length / np.maximum(lengths + segment.length, 1))
