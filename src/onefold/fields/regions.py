"""The phone region of a country, however a source names it."""

import re
from functools import cache

import pyarrow as pa

from onefold.fields.folding import fold
from onefold.fields.number import restore_integers
from onefold.fields.strings import each, replace
from onefold.fields.words import to_words

_LANGUAGES = ("en", "ru", "ja", "de", "fr", "es", "it", "pt", "nl", "pl", "sv", "tr", "zh", "ko")
_OTHER_NAMES = {
    "UK": "GB", "Great Britain": "GB", "England": "GB", "Scotland": "GB", "Wales": "GB", "Northern Ireland": "GB",
    "United States of America": "US", "США": "US", "アメリカ": "US", "米国": "US", "Russian Federation": "RU",
    "Российская Федерация": "RU", "РФ": "RU", "日本国": "JP", "Turkey": "TR", "Czech Republic": "CZ", "UAE": "AE",
    "Hong Kong": "HK", "Korea": "KR", "中国": "CN", "한국": "KR", "Holland": "NL",
    "Macao": "MO", "Macau": "MO", "Burma": "MM", "Swaziland": "SZ",
    "Ivory Coast": "CI", "Cabo Verde": "CV", "East Timor": "TL", "Brunei Darussalam": "BN", "Palestine": "PS",
    "Macedonia": "MK", "Myanmar": "MM", "Congo": "CG", "DR Congo": "CD", "DRC": "CD", "PRC": "CN", "KSA": "SA",
    "Holy See": "VA", "Vatican": "VA", "Holy See (Vatican City State)": "VA", "Falkland Islands (Malvinas)": "FK",
    "Virgin Islands, British": "VG", "Virgin Islands, U.S.": "VI", "Virgin Islands of the United States": "VI",
    "Taiwan, Province of China": "TW", "Republic of China": "TW", "Saint Martin (French part)": "MF",
    "Sint Maarten (Dutch part)": "SX", "Bonaire, Sint Eustatius and Saba": "BQ",
    "Saint Helena, Ascension and Tristan da Cunha": "SH", "United Kingdom of Great Britain and Northern Ireland": "GB",
    "Democratic People's Republic of Korea": "KP", "Democratic Republic of the Congo": "CD", "Lao": "LA",
    "Hong Kong Special Administrative Region of China": "HK", "Macao Special Administrative Region of China": "MO",
    "Syrian Arab": "SY", "Arab Republic of Egypt": "EG", "Argentine": "AR", "French Republic": "FR", "Italian": "IT",
    "Gabonese": "GA", "Hellenic": "GR", "Kyrgyz": "KG", "Lebanese": "LB", "Portuguese Republic": "PT", "Rwandese": "RW",
    "Slovak": "SK", "Swiss Confederation": "CH", "Togolese": "TG", "United Mexican States": "MX",
}  # fmt: skip
# Words that an official name adds to a country's short name.
_STYLES = frozenset([
    "republic", "democratic", "peoples", "federal", "federative", "federated", "islamic", "socialist", "bolivarian",
    "plurinational", "kingdom", "principality", "sultanate", "commonwealth", "state", "states", "union", "united",
    "independent", "hashemite", "grand", "duchy", "eastern", "oriental", "cooperative", "sar",
])  # fmt: skip
_USUAL_WORDS = {"saint": "st", "rep": "republic", "dem": "democratic"}


def regions_of(countries: pa.Array) -> pa.Array:
    """Two-letter codes from ISO's codes, calling codes and names; empty where there is no such country."""
    # N/A is not Namibia.
    names = replace(fold(restore_integers(countries)), "^n/a$")
    return each(_region)(to_words(names, keep="+"))


def _region(name: str) -> str:
    from phonenumbers import SUPPORTED_REGIONS, region_code_for_country_code

    code = name.replace(" ", "").upper()
    # +44 is Britain's calling code, where ISO's 044 is the Bahamas.
    if re.fullmatch(r"\+[0-9]{1,3}", code):
        code = region_code_for_country_code(int(code))
        return code if code in SUPPORTED_REGIONS else ""
    if code in SUPPORTED_REGIONS:
        return code
    # A spreadsheet writes Austria's 040 as 40.
    words, known = [code.zfill(3)] if code.isdigit() else _words(name), _regions_by_name()
    short = [word for word in words if word not in _STYLES]
    return next(filter(None, map(known.get, (*_spellings(words), *_spellings(short)))), "")


def _words(name: str) -> list[str]:
    words = [_USUAL_WORDS.get(word, word) for word in name.replace("+", " ").split()]
    # AND is Andorra.
    return [word for word in words if word not in ("the", "of", "and")] or words


def _spellings(words: list[str]) -> tuple[str, str]:
    """Viet Nam is Vietnam, and Korea, Republic of is the Republic of Korea."""
    return "".join(words), " ".join(sorted(words))


@cache
def _regions_by_name() -> dict[str, str]:
    from babel.core import Locale, get_global
    from phonenumbers import SUPPORTED_REGIONS

    names = {alias: codes[0] for alias, codes in get_global("territory_aliases").items() if len(codes) == 1}
    for language in reversed(_LANGUAGES):
        names |= {name: code for code, name in Locale(language).territories.items()}
    known = {name: code for name, code in (names | _OTHER_NAMES).items() if code in SUPPORTED_REGIONS}
    written = to_words(fold(pa.array(list(known)))).to_pylist()
    return {
        spelling: code
        for name, code in zip(written, known.values(), strict=True)
        for spelling in _spellings(_words(name))
    }
