"""Street addresses, localities and postcodes."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.lookalikes import restore_name_letters
from onefold.fields.numerals import NUMERAL, to_digits
from onefold.fields.strings import each, holding, letters_and_digits, matches, not_ascii, replace, where, without
from onefold.fields.words import (
    JAPANESE,
    join_japanese,
    map_words,
    respell,
    spelling_table,
    split_numbers,
    to_words,
    without_lost_letters,
)

PLACEHOLDERS = (
    "no address", "address", "same", "same as above", "as above", "homeless", "no fixed abode", "no fixed address",
    "address unknown", "нет адреса", "без адреса", "同上", "住所不明", "住所不定",
)  # fmt: skip
# A place name is short, so it keeps its words whole: n ryde would be one edit from s ryde.
_PLACE_WORDS = spelling_table("""
    st: saint; ste: sainte; mount: mt; fort: ft; north: n nth; south: s sth; east: e; west: w; heights: hts;
    обл: область; пос: поселок
""")
_ADDRESS_WORDS = spelling_table("""
    mt: mount; ft: fort; hts: heights; n: north nth; s: south sth; e: east; w: west;
    n e: ne northeast; n w: nw northwest; s e: se southeast; s w: sw southwest;
    st: street str strasse saint; ave: avenue av avenida avda; rd: road; ln: lane; dr: drive drv;
    ct: court crt; pl: place;
    blvd: boulevard bd boul; sq: square; ter: terrace tce terr; cir: circle; cct: circuit; cres: crescent; cl: close;
    hwy: highway; pkwy: parkway pky; expy: expressway; fwy: freeway; trl: trail; aly: alley; plz: plaza; pde: parade;
    gdns: gardens; gr: grove grv; ctr: center centre; rte: route; bldg: building; fl: floor flr; po: pobox;
    unit: apartment apt suite ste sainte flat room rm; 1: first; 2: second; 3: third; 4: fourth; 5: fifth; 6: sixth;
    7: seventh; 8: eighth; 9: ninth; 10: tenth;
    : улица ул дом город; пр: проспект просп пркт; пер: переулок; ш: шоссе; наб: набережная; пл: площадь;
    бул: бульвар; мкр: микрорайон мкрн; к: корпус корп кор; стр: строение; кв: квартира; оф: офис; эт: этаж;
    пом: помещение; обл: область; пос: поселок; рн: район; f: 階
""") | {"pobox": "po box"}
# Letters before a space and four digits are part of the code in Malta.
_BEFORE_POSTCODE = r"^ *(?:[a-z]{1,2} ?- ?(\d{4}|\d{3} \d\d)|[a-z]{1,2} +(\d{5}))"
_POSTCODE_LABEL = r"^(?:zip(?:code)?|plz|cep|cap|cp|pin|nsw|vic|qld|tas|act|[sw]a|nt|индекс)(\d{4})"
_AFTER_POSTCODE = r"^( *\d[\d -]{2,8}\d(?: ?[a-z]{2})??)[ ,]+\pL{3}.*"
# A ZIP+4 that has lost its leading zero. Three digits and four are Japanese.
_SHORT_ZIP = r"^ *(\d{4}) ?[- ] ?\d{4} *$"
_HYPHENATED = {"пр-к?т": "пр", "б-р": "бул", "р-н": "рн", "пр-д": "проезд"}
_COUNTER = "(?:丁目|番地|番|号室|号)"
_COUNTED = f"(?:(?:{NUMERAL}+(?:{_COUNTER}ノ?|条|階))+(?:{NUMERAL}+$)?|^{_COUNTER}ノ?{NUMERAL}+$)"
_CHAIN = rf"(?:{NUMERAL}+|\d+)(?:[-ノー](?:{NUMERAL}+|\d+))+"
_CHAIN_WITH_NUMERAL = rf"{NUMERAL}[-ノー](?:{NUMERAL}|\d)|\d[-ノー]{NUMERAL}+(?:$|[^{JAPANESE}])"


def clean_address(batch: Batch) -> Cleansed:
    text = without_lost_letters(replace(batch.folded, r"stra\?+e\b", "strasse", needs="?"))
    text = where(text, not_ascii(text), _prepare_scripts)
    text = where(
        text, holding(text, "#"), lambda found: pc.replace_substring(pc.ascii_ltrim(found, "# "), "#", " unit ")
    )
    words = where(to_words(text), r"\d(?:st|nd|rd|th)\b", lambda found: map_words(found, _drop_ordinal_ending))
    words = map_words(split_numbers(words), _usual_words)
    words = where(words, r"\b(?:box|no|nr|number|unit unit)\b", _usual_phrases)
    words = where(words, not_ascii(words), _drop_russian_markers)
    return Cleansed(words, {PLACEHOLDER: matches(words, "^[0 ]*$")})


def clean_locality(batch: Batch) -> Cleansed:
    words = restore_name_letters(to_words(without_lost_letters(batch.folded)))
    # Dotted initials, as in N.S.W., are one word.
    words = where(words, "^[a-z](?: [a-z])+$", lambda initials: without(initials, " "))
    words = where(words, " ", lambda several: map_words(several, lambda found: respell(found, _PLACE_WORDS)))
    words = replace(words, "^(?:(?:г|гор|город|city of|town of) )+|(?: г)+$")
    return Cleansed(words, {PLACEHOLDER: matches(words, "^[0 ]*$")})


def clean_postcode(batch: Batch) -> Cleansed:
    written = where(batch.folded, not_ascii(batch.folded), lambda rest: pc.replace_substring(rest, "ー", "-"))
    is_padded = matches(written, f"{_BEFORE_POSTCODE}|{_AFTER_POSTCODE}|{_SHORT_ZIP}", holding(written, " ,-"))
    codes = letters_and_digits(where(written, is_padded, _bare_postcode))
    codes = replace(codes, _POSTCODE_LABEL, r"\1")
    codes = where(codes, r"^\d{9}$", lambda zip_plus_four: pc.utf8_slice_codeunits(zip_plus_four, 0, 5))
    # Spreadsheets and integer columns lose leading zeros.
    codes = where(codes, r"^0\d{0,7}$", lambda digits: pc.ascii_ltrim(digits, "0"))
    return Cleansed(codes, {PLACEHOLDER: matches(codes, "^(?:0*|9{5,}|zz99.*)$"), "malformed": ~matches(codes, r"\d")})


def _bare_postcode(folded: pa.Array) -> pa.Array:
    """Without a country or state before it, and a town after it."""
    return replace(replace(replace(folded, _BEFORE_POSTCODE, r"\1\2"), _AFTER_POSTCODE, r"\1"), _SHORT_ZIP, r"\1")


def _prepare_scripts(folded: pa.Array) -> pa.Array:
    folded = replace(folded, rf"^ *\d{{3}}[-ー]\d{{4}} *([{JAPANESE}])", r"\1")
    folded = where(folded, _CHAIN_WITH_NUMERAL, each(lambda text: re.sub(_CHAIN, lambda c: to_digits(c[0]), text)))
    return where(folded, "[а-я]-[а-я]|\\d-[а-я]", _join_hyphenated)


def _join_hyphenated(folded: pa.Array) -> pa.Array:
    for short, usual in _HYPHENATED.items():
        folded = replace(folded, f"(^|[^а-я]){short}($|[^а-я])", rf"\1{usual}\2")
    return replace(folded, r"(\d)-(?:[аы]?я|[ыио]?й) ", r"\1 ")


def _drop_ordinal_ending(vocabulary: pa.Array) -> pa.Array:
    return replace(vocabulary, r"^(\d*1)st$|^(\d*2)nd$|^(\d*3)rd$|^(\d+)th$", r"\1\2\3\4")


def _usual_phrases(words: pa.Array) -> pa.Array:
    words = replace(words, r"\b(?:p o|post office) box\b", "po box")
    return replace(replace(words, r"\b(?:(?:no|nr|number) )+(\d)", r"\1"), r"\bunit(?: unit)+\b", "unit")


def _usual_words(vocabulary: pa.Array) -> pa.Array:
    vocabulary = replace(respell(vocabulary, _ADDRESS_WORDS), "^([a-z]{4,})(?:strasse|str)$", r"\1 st")
    return where(vocabulary, not_ascii(vocabulary), _without_counters)


def _without_counters(vocabulary: pa.Array) -> pa.Array:
    def in_digits(words: pa.Array) -> pa.Array:
        return where(words, f"^{_COUNTED}$", each(lambda word: re.sub(r"\d+", r" \g<0> ", to_digits(word))))

    # Set apart from their place names, the numerals take few distinct forms.
    vocabulary = where(vocabulary, _COUNTED, lambda found: map_words(replace(found, _COUNTED, r" \0 "), in_digits))
    return join_japanese(replace(replace(vocabulary, f"(^| )(?:{_COUNTER}ノ?)+|^[ノー]$", r"\1"), " 階$", " f"))


def _drop_russian_markers(words: pa.Array) -> pa.Array:
    """Drop д for house and г for town, but not the letters of houses 5д and 5г."""
    words = replace(words, r"^(\d{6} )?(?:г )+", r"\1")
    return replace(replace(words, r"([^\d ])(?: г)+( |$)", r"\1\2"), r"(^| )(?:д )+(\d)", r"\1\2")
