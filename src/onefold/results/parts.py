"""How an entity's links would divide it, once some of its records are told apart."""

from collections import defaultdict
from collections.abc import Iterable

from networkx.utils import UnionFind

from onefold.results.reader import Row, ends_of

Pair = tuple[str, str]
"""Two records, as `source:id`."""


class Parts:
    """Groups of records that never join two that are `different`."""

    def __init__(self, same: Iterable[Pair] = (), different: Iterable[Pair] = ()) -> None:
        self._sets = UnionFind()
        self._opponents: dict[str, list[str]] = defaultdict(list)
        for pair in same:
            self._sets.union(*pair)
        for pair in different:
            self.separate(*pair)

    def __getitem__(self, name: str) -> str:
        """One record that stands for the whole group."""
        return self._sets[name]

    def are_opposed(self, one: str, other: str) -> bool:
        fewer, more = sorted((self[one], self[other]), key=lambda label: len(self._opponents[label]))
        return any(self[name] == more for name in self._opponents[fewer])

    def separate(self, one: str, other: str) -> None:
        self._opponents[self[one]].append(other)
        self._opponents[self[other]].append(one)

    def join(self, one: str, other: str) -> bool:
        """Gives whether two groups became one."""
        if self[one] == self[other] or self.are_opposed(one, other):
            return False
        fewer, more = sorted((self._opponents.pop(self[name]) for name in (one, other)), key=len)
        self._sets.union(one, other)
        more += fewer
        self._opponents[self[one]] = more
        return True

    def follow(self, links: Iterable[Row]) -> list[Pair]:
        """Join along rows of E_links, strongest first. Gives the pairs that it took."""
        pairs = map(ends_of, sorted(links, key=lambda link: (-link["score"], ends_of(link))))
        return [pair for pair in pairs if self.join(*pair)]
