"""Given names and their nicknames."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from nicknames import NickNamer


class GivenNames:
    """Real given names, in a random order of popularity."""

    def __init__(self, dice):
        self.dice = dice
        lookup = sorted(NickNamer().nickname_lookup.items())
        self.nicknames = {name: sorted(short) for name, short in lookup if len(name) > 3}
        self.names = pc.utf8_capitalize(pa.array(dice.random.permutation(list(self.nicknames))))

    def draw(self, count):
        """Positions in `names`."""
        return self.dice.skewed(len(self.names), count, 12)

    def draw_for_homes(self, home):
        """Families avoid giving one name twice."""
        given = self.draw(len(home))
        for _ in range(3):
            repeated = np.ones(len(home), dtype=bool)
            repeated[np.unique(home * len(self.names) + given, return_index=True)[1]] = False
            given[repeated] = self.draw(int(repeated.sum()))
        return given

    def written(self, given):
        """Some as a nickname, with a slip or as an initial."""
        names = self.dice.rewrite(self.names.take(given), 0.07, self._shorten)
        return self.dice.swap_in(self.dice.mistype(names, 0.05), 0.02, initial(names))

    def _shorten(self, names):
        options, draws = (
            [self.nicknames[name.lower()] for name in names],
            self.dice.random.integers(99, size=len(names)),
        )
        return [some[draw % len(some)].title() for some, draw in zip(options, draws, strict=True)]


def initial(names):
    return pc.utf8_slice_codeunits(names, 0, 1)
