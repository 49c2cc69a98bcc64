"""Which sources write a full name with the family name first, judged on a sample of each source's names.

Names whose order is certain show which words are given names and which are family names. Each other name votes by
its first and last word. A source whose vote is clear is settled, and its names then help to settle the rest.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

import pyarrow as pa

from onefold.fields.folding import fold
from onefold.fields.name_layouts import FAMILY_FAMILY_GIVEN, FAMILY_GIVEN_MIDDLE, FAMILY_MIDDLE_GIVEN, SHOWS_OWN_ORDER
from onefold.fields.name_words import GENERATION, PARTICLE
from onefold.fields.nicknames import known_given_names
from onefold.fields.person import tidy_full_names
from onefold.fields.titles import PLAIN_TITLE

GIVEN_FIRST, FAMILY_FIRST = "given_first", FAMILY_GIVEN_MIDDLE
# An order needs this share of the votes, and the votes of this share of the source's names.
_CLEAR_MAJORITY, _LEAST_TURNOUT = 0.85, 0.05
# Its votes must rest on this many distinct words or names, since common surnames such as Kim are also given names.
_LEAST_CUES = 10
_LEAST_LAYOUT_VOTES = 5
_is_title, _is_particle = re.compile(PLAIN_TITLE).fullmatch, re.compile(PARTICLE).fullmatch
_is_affix, _shows_own_order = re.compile(f"{PLAIN_TITLE}|{GENERATION}").fullmatch, re.compile(SHOWS_OWN_ORDER).search

Words = tuple[str, ...]


class _Name(NamedTuple):
    words: Words
    shape: float
    """What initials, capitals and titles say: above 0 for family name first, below 0 for given name first."""


@dataclass
class _Lexicon:
    """What the names of known order show."""

    given: Counter[str] = field(default_factory=Counter)
    family: Counter[str] = field(default_factory=Counter)
    names: set[Words] = field(default_factory=set)

    def add(self, given_first: Iterable[Words]) -> None:
        for words in given_first:
            self.given[words[0]] += 1
            self.family[words[-1]] += 1
            self.names.add(words)

    def lean(self, word: str) -> float:
        """From 1 for a given name to -1 for a family name. A known given name counts as seen once."""
        given, family = self.given.get(word, 0) + (word in known_given_names()), self.family.get(word, 0)
        return (given - family) / (given + family) if len(word) > 1 and given + family else 0


def name_orders(samples: Sequence[pa.Array], parted: pa.Array, declared: Sequence[str | None]) -> list[str]:
    """For each source, one of `name_layouts.LAYOUTS` or nothing. `parted` are further names, as "family,given"."""
    if not any(map(len, samples)):
        return [FAMILY_FIRST if order == FAMILY_FIRST else "" for order in declared]
    lexicon, sources = _Lexicon(), []
    for sample in [*samples, parted]:
        plain, certain = _read(sample)
        sources.append(plain)
        lexicon.add(certain)
    orders: dict[int, str] = {}

    def settle(found: dict[int, str | None]) -> bool:
        for rank, order in found.items():
            if order:
                orders[rank] = order
                lexicon.add(_given_first(name.words, order) for name in sources[rank])
        return any(found.values())

    settle(dict(enumerate(declared)))
    while pending := [rank for rank in range(len(samples)) if rank not in orders]:
        if not settle({rank: _vote(sources[rank], lexicon) for rank in pending}) and not settle(
            _assumed_order(sources, pending)
        ):
            break
    return [_layout(sources[rank], lexicon) if orders.get(rank) == FAMILY_FIRST else "" for rank in range(len(samples))]


def _assumed_order(sources: list[list[_Name]], pending: list[int]) -> dict[int, str | None]:
    """With no other evidence, assume given name first in the first source whose names would settle a later one."""
    for rank in pending[:-1]:
        own = _Lexicon()
        own.add(name.words for name in sources[rank])
        if any(_vote(sources[other], own) for other in pending if other > rank):
            return {rank: GIVEN_FIRST}
    return {}


def _given_first(words: Words, order: str) -> Words:
    """The words, given name first. A name with its family name first gives only its last and first word."""
    return words if order == GIVEN_FIRST else (words[-1], words[0])


def _read(written: pa.Array) -> tuple[list[_Name], list[Words]]:
    """The names whose order is open, and those with a comma, given name first."""
    plain, certain = [], []
    for typed, name in zip(written.to_pylist(), tidy_full_names(fold(written), written).to_pylist(), strict=True):
        family, comma, given = name.partition(",")
        if comma:
            if (before := _words(family)) and (after := _words(given)):
                certain.append((*after, *before))
        elif len(words := _words(name)) > 1 and not _shows_own_order(name):
            plain.append(_Name(words, _shape(typed.split(), name.split(), words)))
    return plain, certain


def _words(name: str) -> Words:
    return tuple(word for word in name.replace(",", " ").split() if not _is_affix(word))


def _shape(typed: list[str], tidy: list[str], words: Words) -> float:
    def is_in_capitals(word: str) -> bool:
        return len(word) > 3 and word.isupper() and "." not in word

    # Half a vote, since Ivo M. may be a shortened surname: a known given name outweighs it.
    initials = (len(words[-1]) == 1) - (len(words[0]) == 1)
    shape = initials / 2 if len(words) == 2 else float(initials)
    if any(word.istitle() and len(word) > 2 for word in typed):
        shape += is_in_capitals(typed[0]) - is_in_capitals(typed[-1])
    return shape + any(map(_is_title, dropwhile(_is_title, tidy)))


def _vote(names: list[_Name], lexicon: _Lexicon) -> str | None:
    """The order of a source's names, or None if the vote is not clear."""
    cues: dict[str, list[str | Words]] = {GIVEN_FIRST: [], FAMILY_FIRST: []}
    for words, shape in names:
        first = next((word for word in words[:-1] if not _is_particle(word)), words[0])
        before, after = lexicon.lean(first), lexicon.lean(words[-1])
        weight = after - before + shape
        if abs(weight) >= 0.5:
            cue = words if shape or (before and after) else first if before else words[-1]
            cues[FAMILY_FIRST if weight > 0 else GIVEN_FIRST].append(cue)
    cast = sum(map(len, cues.values()))
    for order, found in cues.items():
        if len(found) >= max(_CLEAR_MAJORITY * cast, _LEAST_TURNOUT * len(names)) and len(set(found)) >= _LEAST_CUES:
            return order
    return None


def _layout(names: list[_Name], lexicon: _Lexicon) -> str:
    """Whether the second of three words is a given, middle or family name.

    The same names in sources of known order decide it. Failing those, the usual role of the word does.
    """
    by_name: Counter[str] = Counter()
    by_word: Counter[str] = Counter()
    for first, second, last in (name.words for name in names if len(name.words) == 3):
        if _is_particle(first) or _is_particle(second):
            continue
        readings = {
            FAMILY_GIVEN_MIDDLE: (second, last, first),
            FAMILY_MIDDLE_GIVEN: (last, second, first),
            FAMILY_FAMILY_GIVEN: (last, first, second),
        }
        by_name.update(layout for layout, words in readings.items() if words in lexicon.names)
        lean = lexicon.lean(second)
        if lean > 0 or len(last) == 1:
            by_word[FAMILY_GIVEN_MIDDLE] += 1
        else:
            by_word[FAMILY_FAMILY_GIVEN if lean < 0 else ""] += 1
    for votes in (by_name, by_word):
        for layout, count in votes.items():
            if layout and count >= _LEAST_LAYOUT_VOTES and 2 * count > votes.total():
                return layout
    return FAMILY_GIVEN_MIDDLE
