"""The compared pairs that learning works on."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from onefold.arrays import Flags, Ints, encode
from onefold.scoring.compare import Outcomes
from onefold.scoring.totals import Totals


@dataclass
class Pairs:
    ends: Ints
    """A row of left records and a row of right ones."""
    sources: Ints
    """The source of each end."""
    outcomes: Outcomes

    @cached_property
    def across(self) -> Flags:
        """Whether each pair is from two sources."""
        return self.sources[0] != self.sources[1]


@dataclass
class Sample:
    candidates: Pairs
    random: Pairs
    share: float
    """The share of all candidates that the sample holds."""
    totals: Totals

    @property
    def matchable(self) -> float:
        """How many sampled records there are, leaving out a duplicate-free source that the others would match into."""
        sizes = self.totals.source_sizes
        return self.share * (sizes.sum() - (sizes * self.totals.duplicate_free).max())

    @cached_property
    def ends(self) -> Ints:
        """The candidates' records, numbered from zero."""
        return encode(pa.array(self.candidates.ends.ravel()))[0]
