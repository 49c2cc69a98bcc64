"""Letters and digits typed in place of the Latin or Cyrillic letters they look like."""

import re
from functools import lru_cache

import pyarrow as pa

from onefold.fields.strings import each, holding, map_characters, not_ascii, where

LATIN, CYRILLIC = "aceopxybhkmtijs", "асеорхувнкмтіјѕ"
_TO_CYRILLIC, _TO_LATIN = str.maketrans(LATIN, CYRILLIC), str.maketrans(CYRILLIC, LATIN)
# These pairs look alike only as capitals, so they are seldom the stray ones.
_TELLING = "bhkmtвнкмт"
_DIGITS = str.maketrans("0346", "озчб")
_ANY_CYRILLIC = "\u0430-\u045f\u0491"
_WORD = re.compile(f"[a-z0-9{_ANY_CYRILLIC}]+")
_MIXED = f"[a-z][0-9]*[{_ANY_CYRILLIC}]|[{_ANY_CYRILLIC}][0-9]*[a-z]"
_DIGIT_IN_WORD = f"[0346][{_ANY_CYRILLIC}]{{2}}|[{_ANY_CYRILLIC}]{{2}}[0346][{_ANY_CYRILLIC}]"
_SPELT_WITH_DIGITS = re.compile(f"(?:[0346]?[{_ANY_CYRILLIC}])+")


def restore_scripts(folded: pa.Array) -> pa.Array:
    """Return each mixed word to one script. Numbers and codes, such as т34 and дом4к2, keep their digits."""
    mend = each(lambda value: _WORD.sub(lambda word: _mend_word(word[0]), value))
    return where(folded, not_ascii(folded), lambda rest: where(rest, f"{_MIXED}|{_DIGIT_IN_WORD}", mend))


def restore_name_letters(folded: pa.Array) -> pa.Array:
    """Names hold no numbers, so a lookalike digit is a letter even at the end of a word, and in Latin too."""

    def mend(word: re.Match[str]) -> str:
        mended = word[0].replace("0", "o") if word[0].isascii() else word[0].translate(_DIGITS)
        return _mend_word(mended) if mended.isalpha() and sum(map(str.isalpha, word[0])) > 1 else word[0]

    return where(folded, holding(folded, "0346"), each(lambda value: _WORD.sub(mend, value)))


def to_latin(codes: pa.Array) -> pa.Array:
    """In Latin letters, the codes whose letters all have a Latin lookalike."""
    pattern = f"^[a-z0-9{CYRILLIC}]*$"
    return where(codes, pattern, lambda found: map_characters(found, lambda letter: letter.translate(_TO_LATIN)))


@lru_cache(maxsize=1 << 16)
def _mend_word(word: str) -> str:
    latin = [letter for letter in word if "a" <= letter <= "z"]
    cyrillic = [letter for letter in word if not letter.isascii()]
    if latin and cyrillic:
        # Latin i, j and s stand for no Russian letter, so they speak for Latin where that is possible.
        can_be_latin = set(cyrillic) <= set(CYRILLIC)
        if can_be_latin and (set(latin) - set("aceopxybhkmt") or _weight(latin) > _weight(cyrillic)):
            return word.translate(_TO_LATIN)
        if set(latin) <= set(LATIN):
            word = word.translate(_TO_CYRILLIC)
    if sum(map(str.isalpha, word)) > 3 and _SPELT_WITH_DIGITS.fullmatch(word):
        return word.translate(_DIGITS)
    return word


def _weight(letters: list[str]) -> int:
    return sum(3 if letter in _TELLING else 1 for letter in letters)
