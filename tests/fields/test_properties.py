"""What holds for every type, on any text."""

import random
import re
import unicodedata
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from keys.keyed import outcomes

from onefold.declaration.field import Field
from onefold.fields.folding import fold
from onefold.fields.registry import FIELD_TYPES
from onefold.fields.strings import holding, may_start_with
from onefold.keys.cleanse import clean_values

DECLARATIONS = [
    *({"type": kind} for kind in FIELD_TYPES if kind != "date"),
    {"type": "date", "format": "dmy"},
    *({"type": "phone", "region": region} for region in ("US", "RU", "JP", "DE", "AR")),
    *({"type": "identifier", "check": check} for check in ("luhn", "vin", "iban", "eu.vat")),
]
each_declaration = pytest.mark.parametrize("declared", DECLARATIONS, ids=lambda declared: "-".join(declared.values()))
PAGE = (Path(__file__).parents[2] / "docs" / "field-types.md").read_text("utf-8")
EXAMPLES = sorted(set(re.findall(r"`([^`{]+)`", "\n".join(re.findall(r"(?m)^\| `[^{].*", PAGE)))))
PIECES = sorted({piece for example in EXAMPLES for piece in re.findall(r"\w+|\W", example)})


def jumbled(seed, count):
    """Pieces of the examples in any order, with stray characters: far likelier to meet a rule than random text."""
    dice = random.Random(seed)

    def piece():
        stray = chr(dice.choice([dice.randrange(0x80), dice.randrange(0x500), dice.randrange(0xD800)]))
        return dice.choice([stray, dice.choice(EXAMPLES), *dice.choices(PIECES, k=4)]) + dice.choice(
            ["", " ", " ", ","]
        )

    return ["".join(piece() for _ in range(dice.randint(1, 5))) for _ in range(count)]


def assert_idempotent(values, declared):
    field = Field(**declared)
    once = clean_values(pa.array(values, pa.string()), field)
    twice = clean_values(once, field)
    changed = [row for row in zip(values, once.to_pylist(), twice.to_pylist(), strict=True) if row[1] != row[2]]
    # Only the form that followed showed that SAS in SAS Quillon Inc is part of the name.
    excused = re.compile("(?:sas|uab|oy|inc|[pz]ao|pt|cv|sia) " if field.type == "company_name" else "$^")
    assert [row for row in changed if not excused.match(row[1])] == []
    assert all(key and key == " ".join(key.split()) for key in once.drop_null().to_pylist())


@each_declaration
def test_idempotent_on_jumbled_examples(declared):
    assert_idempotent(jumbled(1, 5000), declared)


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(), min_size=50, max_size=50))
def test_idempotent_on_any_text(values):
    for declared in DECLARATIONS:
        assert_idempotent(values, declared)


def test_idempotent_on_every_character():
    characters = (chr(point) for point in range(0x20000) if unicodedata.category(chr(point)) not in ("Cs", "Cn", "Co"))
    assert_idempotent([f"{character} a{character}" for character in characters], {"type": "text"})


@each_declaration
def test_a_key_does_not_depend_on_the_other_values(declared):
    values = jumbled(2, 600)
    declared = declared | ({"format": "decimal_point"} if declared["type"] == "number" else {})

    def found(some):
        # One cell of several values makes every key a list.
        return [key if isinstance(key, list) else [key] for key in outcomes(declared, some)]

    together = found(values)
    assert found(values[::-1]) == together[::-1]
    assert [found([value])[0] for value in values[:5]] == together[:5]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("aя株 ", max_size=6)), st.frozensets(st.text("aя株 ", min_size=1, max_size=5)))
def test_the_byte_filters_miss_nothing(texts, starts):
    values = pa.array(["sliced off", *texts], pa.string())[1:]
    assert holding(values, " ").tolist() == [" " in text for text in texts]
    flagged = may_start_with(values, starts)
    assert all(flag for flag, text in zip(flagged, texts, strict=True) if text.startswith(tuple(starts)))


def test_folding_agrees_with_unicode_beyond_latin():
    values = ["ｶﾞｷﾞﾊﾟ", "カ\u3099", "ΟΔΌΣ", "и\u0306", "ᄒ\u1161\u11ab", "ㄱㅏ", "क़ि", "தமிழ்", "น้ำ", "㍿", "ﻻ"]
    expected = [unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", value).casefold()) for value in values]
    assert fold(pa.array(values)).to_pylist() == expected


@pytest.mark.parametrize("unit", ["a", "ltd ", "я4c", "9", "ｶﾞ", "\u0301\u0316", "&#38;", "+ ", "test "])
def test_a_megabyte_value_is_kept_as_text_and_refused_by_other_types(unit):
    value = "q" + unit * (1_000_000 // len(unit.encode()))
    found = {kind: outcomes({"type": kind}, [value])[0] for kind in FIELD_TYPES}
    assert found.pop("text").startswith("q")
    assert set(found.values()) == {"*too_long*"}


@pytest.mark.parametrize("unit", ["www.", "m.", "van ", "ltd ", "0", "8", "十", "(", "1,", "д ", "dr "])
def test_the_longest_value_may_repeat_anything(unit):
    for declared in DECLARATIONS:
        longest = FIELD_TYPES[declared["type"]].longest or 1000
        assert outcomes(declared, [unit * ((longest - 10) // len(unit)) + "quill.io 5"]) != ["*too_long*"]
