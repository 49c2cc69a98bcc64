"""Words that tell one of a series from the next: Fund II and III, Flat A and C, Sr and Jr, navy and red."""

from enum import IntFlag, auto
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints
from onefold.fields.folding import fold
from onefold.fields.strings import matches
from onefold.fields.words import respell, spelling_table


class Series(IntFlag):
    """Two different words of one series name two things."""

    NUMBER = auto()
    LETTER = auto()
    """A single letter, a size, or the letters of a code."""
    COLOUR = auto()
    DIRECTION = auto()
    GENERATION = auto()
    SEX = auto()
    EDITION = auto()
    COUNTRY = auto()
    HOST = auto()
    """A business may go on to name the one that it is inside."""
    FILLER = auto()
    """No series: a word that comes and goes."""


_SPELLINGS = spelling_table("""
    1: i one first; 2: ii two second; 3: iii three third; 4: iv four fourth; 5: v five fifth; 6: vi six sixth;
    7: vii seven seventh; 8: viii eight eighth; 9: ix nine ninth; 10: x ten tenth; 11: xi eleven; 12: xii twelve;
    13: xiii; 14: xiv; 15: xv; 16: xvi; 17: xvii; 18: xviii; 19: xix; 20: xx;
    black: schwarz noir negro черныи; white: weiss blanc blanco белыи; grey: gray grau серыи; silver: silber;
    red: rot rouge rojo красныи; blue: blau bleu azul синии; green: grun vert verde;
    men: mens; women: womens ladies; boy: boys; girl: girls; usa: us
""")
_WORDS = {
    Series.LETTER: "xxs xs xl xxl xxxl small medium large",
    Series.COLOUR: """
        black white grey silver gold red pink orange yellow green blue navy purple violet brown beige cream ivory
        charcoal teal khaki burgundy""",
    Series.DIRECTION: "north south east west northeast northwest southeast southwest upper lower left right front rear",
    Series.GENERATION: "jr sr junior senior filho neto",
    Series.SEX: "boy girl men women male female",
    Series.EDITION: "pro max plus mini lite ultra air se",
    Series.COUNTRY: "uk usa europe asia americas emea apac",
    Series.HOST | Series.FILLER: "inside within at in im",
    Series.FILLER: "the of and for on by with to de la le du des der die und et",
}
# Words that people put after a company's name without meaning another company.
# Cleansing leaves a legal form in the name if such a word follows it.
_ASIDES = """
    group companies hq headquarters head main office branch corporate parent account customer client vendor
    old new duplicate dup dupe copy test inactive closed churned deleted obsolete merged do not use dnu
    inc incorporated llc ltd limited plc corp corporation co gmbh com net io"""


def are_asides(words: pa.Array) -> Flags:
    return pc.is_in(words, pa.array(_ASIDES.split())).to_numpy(zero_copy_only=False)


def standard_words(words: pa.Array) -> pa.Array:
    """One spelling for each numeral and label."""
    return pc.replace_substring_regex(respell(words, _SPELLINGS), "^0([1-9])$", r"\1")


def series_of(words: pa.Array) -> Ints:
    """The `Series` of each standard word, or zero."""
    known, series = _lexicon()
    found = series[pc.index_in(words, known).fill_null(-1).to_numpy()]
    found[matches(words, r"^[a-zа-яα-ω]$")] = Series.LETTER
    found[matches(words, r"^\d")] = Series.NUMBER
    # I, V and X are letters too, and II follows Sr.
    found[matches(words, "^(?:1|5|10)$")] |= np.uint16(Series.LETTER)
    found[matches(words, "^[234]$")] |= np.uint16(Series.GENERATION)
    return found


@cache
def _lexicon() -> tuple[pa.Array, Ints]:
    from babel import Locale

    countries = [name for code, name in Locale("en").territories.items() if code.isalpha() and name.isalpha()]
    series = dict.fromkeys(fold(pa.array(countries)).to_pylist(), Series.COUNTRY)
    series |= {word: own for own, words in _WORDS.items() for word in words.split()}
    return pa.array(list(series)), np.array([*series.values(), 0], dtype=np.uint16)
