"""American Soundex."""

import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import whole

SOUNDS = ("BFPV", "CGJKQSXZ", "DT", "L", "MN", "R")
DIGITS = {letter: str(digit) for digit, letters in enumerate(SOUNDS, start=1) for letter in letters}


def soundex(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Each value's code, such as R163 for Robert; null for a null, and for a value with no Latin letter."""
    encoded = whole(texts).dictionary_encode()
    spelled = pc.utf8_normalize(encoded.dictionary, "NFKC")
    from_first_letter = pc.replace_substring_regex(spelled, r"^\P{Latin}+", "")
    codes = [_code(word) if word else None for word in from_first_letter.to_pylist()]
    return pa.array(codes, pa.string()).take(encoded.indices)


def sound_or_spelling(texts: pa.Array) -> pa.Array:
    """The Soundex code, or the value itself where it has none, so that a value always agrees with itself."""
    return pc.coalesce(soundex(texts), texts.cast(pa.string()))


def _code(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.upper())
    code = letters[0]
    previous = DIGITS.get(code)
    for letter in letters[1:]:
        # A sound repeated across H or W is coded once; across a vowel or a gap, twice.
        if letter in "HW":
            continue
        digit = DIGITS.get(letter)
        if digit and digit != previous:
            code += digit
            if len(code) == 4:
                break
        previous = digit
    return code.ljust(4, "0")
