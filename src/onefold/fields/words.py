"""Folded text as words separated by single spaces."""

from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, encode, utf8_bytes
from onefold.fields.lookalikes import restore_scripts
from onefold.fields.strings import Step, holding, is_any, is_digit, is_letter, not_ascii, pack, replace, where, without

SPACE = np.uint8(ord(" "))
JAPANESE = r"\x{3000}-\x{9fff}"


def to_words(folded: pa.Array, keep: str = "") -> pa.Array:
    """Punctuation, other than `keep`, becomes a space; apostrophes vanish, as do spaces inside Japanese."""
    return join_japanese(spaced_words(folded, keep))


def spaced_words(folded: pa.Array, keep: str = "") -> pa.Array:
    """As `to_words`, but with the spaces inside Japanese."""
    if (wide := not_ascii(folded)).any():
        folded = where(folded, wide & holding(folded, "-"), _restore_long_vowels)
    offsets, data = utf8_bytes(without(folded, "'`"))
    kept = is_letter(data) | is_digit(data) | is_any(data, keep)
    return restore_scripts(squeeze(pack(offsets, (data - SPACE) * kept + SPACE)))


def _restore_long_vowels(folded: pa.Array) -> pa.Array:
    """A hyphen after kana stands for ー. Twice, since one match takes the first letter of the next."""
    pattern = "([ァ-ヺ])-($|[^0-9a-z])"
    return where(folded, pattern, lambda found: replace(replace(found, pattern, r"\1ー\2"), pattern, r"\1ー\2"))


def without_lost_letters(folded: pa.Array) -> pa.Array:
    """An export writes ? for a letter that it cannot encode. The word stays whole, one edit from the right one."""
    pattern = r"(\pL)\?+(\pL)"
    # Twice, since one match takes the first letter of the next.
    return where(
        folded, holding(folded, "?"), lambda found: replace(replace(found, pattern, r"\1\2"), pattern, r"\1\2")
    )


def squeeze(values: pa.Array) -> pa.Array:
    """No outer spaces and no two in a row."""
    offsets, data = utf8_bytes(pc.ascii_trim(values, " "))
    repeated = data == SPACE
    repeated[1:] &= data[:-1] == SPACE
    return pack(offsets, data, ~repeated)


def join_japanese(words: pa.Array) -> pa.Array:
    """Japanese is written with spaces or without, as the writer pleases."""
    offsets, data = utf8_bytes(words)
    # Kana and kanji take three bytes, the first of them 0xE3 to 0xE9.
    leads = data - np.uint8(0xE3) < 7
    if not leads.any():
        return words
    between = np.zeros(len(data), dtype=bool)
    between[3:-1] = (data[3:-1] == SPACE) & leads[:-4] & leads[4:]
    return pack(offsets, data, ~between)


def split_numbers(words: pa.Array) -> pa.Array:
    """A space wherever a letter meets a digit."""
    offsets, data = utf8_bytes(words)
    digits, letters = is_digit(data), is_letter(data)
    meets = np.zeros(len(data) + 1, dtype=bool)
    meets[1:-1] = (digits[:-1] & letters[1:]) | (letters[:-1] & digits[1:])
    meets[offsets] = False
    places = np.flatnonzero(meets)
    if not len(places):
        return words
    return pack(offsets + np.searchsorted(places, offsets), np.insert(data, places, SPACE))


def map_words(words: pa.Array, step: Step) -> pa.Array:
    """Apply a step to the distinct words. It may drop a word, or turn one into several."""
    lists = pc.ascii_split_whitespace(words)
    codes, vocabulary = encode(lists.values)
    mapped = step(vocabulary)
    if mapped.equals(vocabulary):
        return words
    return squeeze(pc.binary_join(pa.ListArray.from_arrays(lists.offsets, mapped.take(codes)), " "))


def join_words(
    words: pa.Array, left: Callable[[pa.Array], Flags], right: Callable[[pa.Array], Flags], *, but_first: bool = False
) -> pa.Array:
    """Remove the space or hyphen between two words that pass these tests."""
    lists = pc.split_pattern(pc.replace_substring(words, "-", " "), " ")
    starts = lists.offsets.to_numpy()
    joins = left(lists.values) & np.roll(right(lists.values), -1)
    joins[starts[:-1]] &= not but_first
    offsets, data = utf8_bytes(words)
    kept = ~is_any(data, " -")
    kept[~kept] = ~np.delete(joins, starts[1:] - 1)
    return pack(offsets, data, kept)


def respell(vocabulary: pa.Array, spellings: Mapping[str, str]) -> pa.Array:
    found = pc.index_in(vocabulary, pa.array(list(spellings), pa.string()))
    return pc.coalesce(pa.array(list(spellings.values()), pa.string()).take(found), vocabulary)


def spelling_table(table: str) -> dict[str, str]:
    """Read `usual: other other; usual: other` as a mapping from each other spelling to the usual one."""
    entries = (entry.split(":") for entry in table.split(";"))
    return {other: usual.strip() for usual, others in entries for other in others.split()}
