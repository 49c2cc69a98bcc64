"""Which spelling of one value is the best to show."""

import string

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints
from onefold.declaration.field import Field
from onefold.fields.folding import fold
from onefold.fields.registry import type_of
from onefold.fields.strings import flags, lengths, letters_and_digits, matches, not_ascii
from onefold.golden.candidates import are_equal
from onefold.golden.values import LONGEST_SPELT

# Doubled spaces, HTML entities, and UTF-8 that was read as another encoding.
_DAMAGE = r"\s\s|&#?\w+;|[ÃÂ][\x{80}-\x{bf}]|\x{fffd}"
_ACCENT = r"[À-ÖØ-öø-ɏḀ-ỿёЁ]|\pM"
_MOST_ACCENTS, _LONGEST_ACRONYM = 15, 3
_BEFORE_WORDS = string.digits + string.punctuation + " "


def spelling_scores(field: Field, texts: pa.Array, keys: pa.Array) -> Ints:
    """Higher is better. The merits count in this order: undamaged, standard, proper case, most accents."""
    texts, keys = _shortened(texts), _shortened(keys)
    kind = type_of(field)
    if kind.standard:
        is_standard = are_equal(texts, kind.standard.form(texts, keys))
    elif kind.spelt_as == "name":
        # With no title or degree, and the family name in its usual place.
        is_standard = are_equal(letters_and_digits(fold(texts)), letters_and_digits(keys))
    else:
        is_standard = np.zeros(len(texts), dtype=bool)
    is_wide, accents = not_ascii(texts), np.zeros(len(texts), dtype=np.int64)
    accents[is_wide] = pc.count_substring_regex(texts.filter(is_wide), _ACCENT).to_numpy().clip(max=_MOST_ACCENTS)
    merits = (~matches(texts, _DAMAGE) * 2 + is_standard) * 4 + _case_scores(texts, kind.spelt_as)
    return merits * (_MOST_ACCENTS + 1) + accents


def _shortened(texts: pa.Array) -> pa.Array:
    is_long = (pc.max(pc.binary_length(texts)).as_py() or 0) > LONGEST_SPELT
    return (pc.utf8_slice_codeunits(texts, 0, LONGEST_SPELT) if is_long else texts).cast(pa.string())


def _case_scores(texts: pa.Array, spelt_as: str) -> Ints:
    """From 0 to 3. For words, mixed case is best, then capitals, then lower case."""
    is_upper = flags(pc.utf8_is_upper(texts))
    if spelt_as == "code":
        return is_upper.astype(np.int64)
    starts_upper = flags(pc.utf8_is_upper(pc.utf8_slice_codeunits(pc.ascii_ltrim(texts, _BEFORE_WORDS), 0, 1)))
    if spelt_as == "name":
        return starts_upper * (1 + ~is_upper * (2 - matches(texts, r"\s\p{Ll}+$")))
    # A value such as eBay or 5th Avenue starts in lower case, and still beats one in capitals.
    is_acronym = lengths(texts) <= _LONGEST_ACRONYM
    return np.where(starts_upper, 1 + 2 * (~is_upper | is_acronym), 2 * (~is_upper & ~flags(pc.utf8_is_lower(texts))))
