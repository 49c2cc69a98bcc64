"""Which spelling of one value is the best to show."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints
from onefold.declaration.field import Field
from onefold.fields.folding import fold
from onefold.fields.registry import type_of
from onefold.fields.strings import flags, letters_and_digits, matches
from onefold.golden.candidates import are_equal
from onefold.golden.values import LONGEST_SPELT

# Doubled spaces, HTML entities, and UTF-8 that was read as another encoding.
_DAMAGE = r"\s\s|&#?\w+;|[ÃÂ][\x{80}-\x{bf}]|\x{fffd}"
_ACCENT = r"[À-ÖØ-öø-ɏḀ-ỿёЁ]|\pM"
_MOST_ACCENTS = 15


def spelling_scores(field: Field, texts: pa.Array, keys: pa.Array) -> Ints:
    """Higher is better. The merits count in this order: undamaged, standard, proper case, most accents."""
    texts, keys = (pc.utf8_slice_codeunits(own, 0, LONGEST_SPELT).cast(pa.string()) for own in (texts, keys))
    kind = type_of(field)
    if kind.standard:
        is_standard = are_equal(texts, kind.standard.form(texts, keys))
    elif kind.spelt_as == "name":
        # With no title or degree, and the family name in its usual place.
        is_standard = are_equal(letters_and_digits(fold(texts)), letters_and_digits(keys))
    else:
        is_standard = np.zeros(len(texts), dtype=bool)
    is_upper, starts_upper = flags(pc.utf8_is_upper(texts)), matches(texts, r"^\PL*\p{Lu}")
    if kind.spelt_as == "code":
        case = 2 * is_upper
    else:
        is_acronym = (pc.utf8_length(texts).to_numpy() <= 3) & (kind.spelt_as != "name")
        # Mixed case is best, then capitals. A person's name has a capital in its last word too.
        has_lower_word = matches(texts, r"\s\p{Ll}+$") & (kind.spelt_as == "name")
        case = starts_upper * (1 + 2 * (~is_upper | is_acronym) - has_lower_word)
    accents = pc.count_substring_regex(texts, _ACCENT).to_numpy().clip(max=_MOST_ACCENTS)
    return ((~matches(texts, _DAMAGE) * 2 + is_standard) * 4 + case) * (_MOST_ACCENTS + 1) + accents
