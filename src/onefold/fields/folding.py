"""One spelling for each character: Unicode compatibility forms, case, accents, spaces and punctuation."""

import html
import re
import unicodedata
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import utf8_bytes
from onefold.fields.strings import each, holding, map_characters, matches, not_ascii, replace, where

# Characters that compose with the one before them: marks, Hangul vowels and finals.
_JOINING = r"\pM\x{1160}-\x{11ff}"
# Characters that fold to those: loose voicing, Thai and Lao am, Hangul letters, Arabic vowels, musical notes.
_FOLD_TO_JOINING = (
    r"゛゜ﾞﾟำຳ\x{3131}-\x{318e}\x{ffa0}-\x{ffdc}\x{fc5e}-\x{fc63}\x{fcf2}-\x{fcf4}\x{fe70}-\x{fe7f}\x{1d15e}-\x{1d1c0}"
)
_BEFORE_NFKC = {
    **dict.fromkeys("’‘‛ʼʻ´′", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("™℠\u0640", ""),
    "゛": "\u3099", "゜": "\u309a", "−": "-", "。": ".", "｡": ".", "、": ",", "､": ",", "⁄": "/", "º": " ", "ª": " ",
    "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "№": " no ", "▲": "-", "△": "-", "\ufffd": "?",
}  # fmt: skip
# Letters that Unicode does not take apart, and old or variant forms of kanji that are common in names.
_PLAIN_LETTERS = {
    "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i", "ŋ": "n", "ə": "e", "ĸ": "k", "ё": "е", "ѐ": "е", "ѝ": "и",
    **dict(zip("髙﨑嵜邊邉澤濱濵國會廣齋齊櫻嶋德惠眞學龍𠮷ヶヵ",
               "高崎崎辺辺沢浜浜国会広斎斉桜島徳恵真学竜吉ケカ", strict=True)),
}  # fmt: skip
_HIRAGANA_TO_KATAKANA = 0x60
_ENTITY = "&#?[0-9A-Za-z]{2,8};"


def fold(values: pa.Array, *, keep_letters: bool = False) -> pa.Array:
    """Lower-case text in which every character is ASCII, a letter, a mark or a numeral.

    `keep_letters` leaves accents and kana as they are, for addresses on the internet.
    """
    values = where(values, holding(values, ";"), lambda found: where(found, _ENTITY, each(_unescape)))
    return where(pc.ascii_lower(values), not_ascii(values), lambda rest: _fold_unicode(rest, keep_letters))


def fold_texts(*texts: str) -> list[str]:
    return fold(pa.array(texts, pa.string())).to_pylist()


def _unescape(value: str) -> str:
    return re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), value)


def _fold_unicode(values: pa.Array, keep_letters: bool) -> pa.Array:
    def by_character(text: pa.Array) -> pa.Array:
        return map_characters(text, lambda character: _fold_character(character, keep_letters))

    def composing(text: pa.Array) -> pa.Array:
        orphans = rf"(^|[^\pL{_JOINING}])[{_JOINING}]+"
        return _compose(replace(by_character(_compose(text)), orphans, r"\1"))

    # NFKC is one table look-up per character, except where characters compose.
    data = utf8_bytes(values)[1]
    if not ((data >= 0xCC) & (data >> 1 != 0x68)).any():
        # Nothing composes among Latin letters, whose first bytes are lower, and Russian ones, at 0xD0 and 0xD1.
        return by_character(values)
    composes = matches(values, f"[{_JOINING}{_FOLD_TO_JOINING}]")
    return where(where(values, ~composes, by_character), composes, composing)


def _compose(values: pa.Array) -> pa.Array:
    # Ordering a run of marks takes quadratic time, and no language stacks this many.
    return pc.utf8_normalize(replace(values, r"(\pM{8})\pM+", r"\1"), "NFC")


@cache
def _fold_character(character: str, keep_letters: bool) -> str:
    text = unicodedata.normalize("NFKC", _BEFORE_NFKC.get(character, character))
    text = unicodedata.normalize("NFKC", text.lower() if keep_letters else text.casefold())
    return "".join(_simplify(part, keep_letters) for part in text)


def _simplify(character: str, keep_letters: bool) -> str:
    if character.isascii():
        return character
    if character in _BEFORE_NFKC:
        return _BEFORE_NFKC[character]
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "Cf" or "\u0300" <= character <= "\u036f" or name.startswith("VARIATION SELECTOR"):
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category[0] not in "LMN":
        return {"Pd": "-", "Sc": "$"}.get(category, " ")
    if keep_letters:
        return character
    if "ぁ" <= character <= "ゖ" or character in "ゝゞ":
        character = chr(ord(character) + _HIRAGANA_TO_KATAKANA)
    if name.startswith("LATIN"):
        if plain := re.match(r"LATIN SMALL LETTER ([A-Z]) WITH", name):
            return plain[1].lower()
        character = unicodedata.normalize("NFD", character)[0]
    return _PLAIN_LETTERS.get(character, character)
