"""Comparing a few pairs takes about as long as comparing one, so the pairs of one question are compared together."""

from dataclasses import dataclass

import numpy as np

from onefold.arrays import Ints, sorted_distinct
from onefold.scoring import Profile
from onefold.scoring.compare import Outcomes
from onefold.scoring.model import Model
from onefold.scoring.pairs import pack, unpack


@dataclass
class RememberingModel(Model):
    """For one profile. Scoring the pairs, and each round of scoring the groups, then mostly find them compared."""

    def expect(self, pairs: Ints) -> None:
        """Packed pairs that the first call is to compare, beside its own."""
        self._expected, self._pairs = pairs, sorted_distinct()
        self._outcomes: Outcomes = np.zeros((len(self.parameters), 0), dtype=np.uint16)

    def compare(self, profile: Profile, left: Ints, right: Ints) -> Outcomes:
        """No record in `left` comes after its partner."""
        wanted = pack(left, right)
        if not np.isin(wanted, self._pairs).all():
            fresh = np.setdiff1d(np.r_[wanted, self._expected], self._pairs)
            pairs, outcomes = np.r_[self._pairs, fresh], super().compare(profile, *unpack(fresh))
            order = np.argsort(pairs)
            self._pairs, self._outcomes = pairs[order], np.hstack([self._outcomes, outcomes])[:, order]
        return self._outcomes.take(np.searchsorted(self._pairs, wanted), axis=1)
