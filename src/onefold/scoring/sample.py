"""The compared pairs that learning works on."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from onefold.arrays import Flags, Ints, encode
from onefold.scoring.blocking import BlockingRule
from onefold.scoring.compare import Outcomes
from onefold.scoring.comparisons import Comparison
from onefold.scoring.nearest import spelled_comparisons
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
    found_by: dict[BlockingRule, Ints]
    """The candidates that each rule finds, by position."""

    def found_without(self, comparison: Comparison) -> Flags:
        """The candidates that blocking did not select for agreeing on this comparison."""
        searched = [name for names in spelled_comparisons(self.totals.entity) for name in names]
        found = self.candidates.ends[0] == self.candidates.ends[1]
        for rule, rows in self.found_by.items():
            if comparison.name not in (rule.comparisons or searched):
                found[rows] = True
        return found

    @property
    def matchable(self) -> float:
        """How many sampled records there are, leaving out a duplicate-free source that the others would match into."""
        sizes = self.totals.source_sizes
        return self.share * (sizes.sum() - (sizes * self.totals.duplicate_free).max())

    @cached_property
    def ends(self) -> Ints:
        """The candidates' records, numbered from zero."""
        return encode(pa.array(self.candidates.ends.ravel()))[0]
