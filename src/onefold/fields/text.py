"""Free text and categories."""

import pyarrow as pa
import pyarrow.compute as pc

from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.placeholders import counting, repeated_digit
from onefold.fields.strings import joined, lengths, matches, replace, where
from onefold.fields.words import join_japanese, squeeze, to_words

_FILLER = f"^(?:{repeated_digit(7)}|{counting(7)})$"


def clean_text(batch: Batch) -> Cleansed:
    keys = _signed_words(batch, "")
    return Cleansed(keys, {PLACEHOLDER: matches(keys, _FILLER)} if batch.field.match else {})


def clean_category(batch: Batch) -> Cleansed:
    return Cleansed(_signed_words(batch, "<>"))


def _signed_words(batch: Batch, signs: str) -> pa.Array:
    """Words with the signs that tell values apart: C, C++ and C#; A+ and A-; 5 and -5."""
    keys = where(to_words(batch.folded, keep=f"+#{signs}"), "[+#]", _drop_stray_signs)
    keys = where(keys, matches(batch.folded, r"^-\d"), lambda found: replace(found, r"^\d", r"-\0"))
    keys = where(keys, matches(batch.folded, "^(?:[a-z]|ab|aa|aaa|bb|bbb)-$"), lambda grade: joined(grade, "-"))
    wordless = lengths(keys) == 0
    return where(keys, wordless, lambda _: _symbols(batch.written.filter(wordless)))


def _drop_stray_signs(words: pa.Array) -> pa.Array:
    words = replace(words, "[+#]+([^ +#])", r" \1")
    return join_japanese(squeeze(replace(words, "(^| )[+#]+", " ")))


def _symbols(written: pa.Array) -> pa.Array:
    """Ratings and ticks are values, though they hold no word."""
    return pc.if_else(matches(written, r"^(?:\+|[\p{So}\p{Sc}]+)$") & ~matches(written, "\ufffd"), written, "")
