"""What the words mean that one company name adds to another: a remark, the rest of a name, or a subsidiary.

The two names alone cannot tell. Maple Roasters may be Maple in full, or a company that Maple owns.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import contains

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints
from onefold.scoring.alignment import NO_WORD, Difference
from onefold.scoring.levels import COMPANY_WORDS
from onefold.scoring.profile import Column, Profile
from onefold.scoring.titles import NO_DIFFERENCE

# A word names subsidiaries if it extends this many established names, and this share of all that it is added to.
LEAST_EXTENDED = 2
LEAST_EXTENDED_SHARE = 0.3
# These name subsidiaries in any table, as the English names of countries do.
REGIONS = (
    "latam", "nordic", "nordics", "benelux", "iberia", "deutschland", "osterreich", "schweiz", "suisse", "nederland",
    "espana", "italia", "brasil", "polska", "sverige", "norge", "danmark", "suomi",
)  # fmt: skip

ADDED, CUT_SHORT, EXTENDED, LABEL_ADDED = map(COMPANY_WORDS.grade_of, ("added", "cut short", "extended", "label added"))
_GRADES = np.array([*(COMPANY_WORDS.grade_of(own.name.lower().replace("_", " ")) for own in Difference), NO_DIFFERENCE])
"""By `Difference`. The last entry is the one that `NO_DIFFERENCE` indexes."""


class Additions:
    """Pairs of records with unequal company names. Arrays of two rows have one for either side."""

    def __init__(self, profile: Profile, at: int, records: Ints, codes: Ints, difference: Ints, words: Ints) -> None:
        """`at` is the place of the names' comparison, `codes` are the names, and `words` is `Alignment.first_left`."""
        self._grades = _GRADES[difference]
        is_added = np.isin(difference, (Difference.ADDED, Difference.ADDED_IN_FRONT))
        rows = np.flatnonzero(is_added | (difference == Difference.EXCHANGED))
        has_word = words[:, rows] != NO_WORD
        is_town, is_in_domain = _explanations(profile, records[:, rows], words[:, rows], difference[rows])
        is_unexplained = has_word & ~is_town & ~is_in_domain
        self._grades[rows[~is_unexplained.any(axis=0) & ~is_added[rows]]] = ADDED

        # From here on, arrays are of the pairs in which just one name has a word of its own.
        is_open = is_unexplained[0] != is_unexplained[1]
        chosen = is_open | (is_added[rows] & has_word.any(axis=0))
        longer = np.where(is_open, is_unexplained[1], has_word[1])[chosen].astype(np.intp)
        self._rows, self._is_open = rows[chosen], is_open[chosen]
        short, long = (1 - longer, self._rows), (longer, self._rows)
        vocabulary = profile.corpus.titles.words.vocabulary.texts
        self._words, self._towns = vocabulary.take(words[long]), vocabulary.take(words[:, rows][has_word & is_town])
        names, forms = profile.columns[at : at + 2]
        self._short_names, self._is_added = names.values.take(codes[short]), is_added[self._rows]
        short_count, long_count = names.counts[codes[short]], names.counts[codes[long]]
        short_form, long_form = forms.codes[records[short]] >= 0, forms.codes[records[long]] >= 0
        # A name in its own right recurs and has a legal form, or is plainly the more usual of the two.
        self._is_established = (short_form & (short_count > 1)) | (short_count > long_count + 1)
        self._is_cut = ~self._is_established & ~short_form & ((long_count > short_count) | long_form)

    def grades(self, subsidiary_words: Sequence[str]) -> Ints:
        """For each pair, a position in the levels of `company_words`, or `NO_DIFFERENCE`."""
        is_listed = pc.is_in(self._words, pa.array([*subsidiary_words, *REGIONS])).to_numpy(zero_copy_only=False)
        found = np.select([is_listed, self._is_cut], [LABEL_ADDED, CUT_SHORT], EXTENDED)
        grades = self._grades.copy()
        grades[self._rows[self._is_open]] = found[self._is_open]
        return grades

    def subsidiary_words(self) -> list[str]:
        """The words that are often added to an established name. A word that people merely drop is not."""
        added, extended = defaultdict(set), defaultdict(set)
        words, short_names = self._words.to_pylist(), self._short_names.to_pylist()
        for row in np.flatnonzero(self._is_added):
            added[words[row]].add(short_names[row])
        for row in np.flatnonzero(self._is_added & self._is_open):
            # Maple Foods is a whole name too, if other names add Foods to a brand. Longer names are cut anywhere.
            _, _, trade = short_names[row].partition(" ")
            if self._is_established[row] or trade in added:
                extended[words[row]].add(short_names[row])
        usual = {
            word
            for word, names in extended.items()
            if len(names) >= max(LEAST_EXTENDED, LEAST_EXTENDED_SHARE * len(added[word]))
        }
        return sorted(usual.difference(self._towns.to_pylist()))


def _explanations(profile: Profile, records: Ints, words: Ints, difference: Ints) -> tuple[Flags, Flags]:
    """Whether each side's word is its own town, which names an office, and whether the other side's domain has it."""
    vocabulary = profile.corpus.titles.words.vocabulary.texts
    texts = [vocabulary.take(own.clip(0)) for own in words]
    is_town, is_in_domain = np.zeros((2, *words.shape), dtype=bool)
    share_domain = np.zeros(len(difference), dtype=bool)
    for column in profile.columns:
        if column.comparison.prior.kin == "locality":
            is_town |= [_holds(column, records[side], texts[side], _has_word) for side in (0, 1)]
        elif column.comparison.prior.role == "brand":
            is_in_domain |= [_holds(column, records[1 - side], texts[side], contains) for side in (0, 1)]
            one, other = column.codes[records]
            share_domain |= (one == other) & (one >= 0)
    # The Universities of York and Leeds are no offices, and Maple Labs may write from maplefoods.com.
    is_added = difference != Difference.EXCHANGED
    return is_town & (share_domain | (difference == Difference.ADDED)), is_in_domain & is_added


def _has_word(text: str, word: str) -> bool:
    return word in text.split()


def _holds(column: Column, records: Ints, words: pa.Array, test: Callable[[str, str], bool]) -> Flags:
    positions, codes = column.expand(records)
    texts = column.values.take(codes).to_pylist(), words.take(positions).to_pylist()
    return np.bincount(positions, np.fromiter(map(test, *texts, strict=True), bool, len(codes)), len(records)) > 0
