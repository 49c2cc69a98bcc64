"""Identifiers: tax numbers, passports, account and product codes."""

import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.check_formats import stdnum_format
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.check_digits import CHECKS, passes
from onefold.fields.lookalikes import to_latin
from onefold.fields.number import is_rounded
from onefold.fields.placeholders import counting, repeated_digit
from onefold.fields.spellings import usual_spelling
from onefold.fields.strings import (
    among,
    each,
    holding,
    joined,
    lengths,
    letters_and_digits,
    matches,
    not_ascii,
    replace,
    where,
)

FAILED_CHECK = "failed_check"
_FILLER = f"^(?:0*|{repeated_digit(5)}|{counting(6)}|a{{5,}}|z{{5,}}|test[0-9]*)$"
_LABEL = r"^(?:инн|огрн(?:ип)?|снилс|isbn(?:-1[03]:)?|iban|vin|ean)[ :]+"
_SENTINELS = ("-1", "-9", "-99", "-999", "-9999")
_OPTIONS = {"isbn": {"convert": True}}


def clean_identifier(batch: Batch) -> Cleansed:
    check = batch.field.check
    codes = letters_and_digits(replace(batch.folded, _LABEL) if check else batch.folded)
    codes = where(codes, not_ascii(codes), _in_latin)
    faults = {"rounded": is_rounded(batch.folded), PLACEHOLDER: matches(codes, _FILLER)}
    faults[PLACEHOLDER] |= among(batch.folded, _SENTINELS)
    if not check:
        faults["masked"] = matches(codes, "^xxx|xxxx")
        starred = holding(batch.folded, "*")
        faults["masked"][starred] |= matches(batch.folded.filter(starred), r"\*\*")
    elif check in CHECKS:
        faults[FAILED_CHECK] = ~passes(codes, check)
    else:
        codes = _validated(batch.written, codes, check)
        faults[FAILED_CHECK] = lengths(codes) == 0
        faults[PLACEHOLDER] |= ~faults[FAILED_CHECK] & matches(codes, _FILLER)
    if check == "ean":
        # A UPC is an EAN without its leading zero, and a GTIN-14 one with another.
        codes = where(codes, r"^(?:\d{12}|0\d{13})$", lambda code: pc.ascii_lpad(pc.ascii_ltrim(code, "0"), 13, "0"))
    return Cleansed(codes, faults)


def _in_latin(codes: pa.Array) -> pa.Array:
    # Japanese keyboards give a long vowel mark for a hyphen.
    return to_latin(replace(codes, r"([0-9a-z])ー+", r"\1"))


def _validated(written: pa.Array, codes: pa.Array, check: str) -> pa.Array:
    """The standard form of each code; empty where it is not valid."""
    from stdnum.exceptions import InvalidChecksum

    module, options = stdnum_format(check), _OPTIONS.get(check, {})
    assert module is not None
    usual = usual_spelling(module.__name__)

    def validate(both: str) -> str:
        code, _, as_written = both.partition(" ")
        # In a few formats, punctuation or letter case carries meaning.
        for attempt in dict.fromkeys([unicodedata.normalize("NFKC", as_written), code.upper()]):
            try:
                return usual(module.validate(attempt, **options))
            except InvalidChecksum:
                break
            except ValueError, LookupError:
                continue
        return ""

    return each(validate)(joined(codes, written, separator=" "))
