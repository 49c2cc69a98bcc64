"""The phone region of a country, however a source names it."""

from functools import cache

import pyarrow as pa

from onefold.fields.folding import fold
from onefold.fields.strings import each, letters_and_digits, replace

_LANGUAGES = ("en", "ru", "ja", "de", "fr", "es")
_OTHER_NAMES = {
    "UK": "GB", "Great Britain": "GB", "England": "GB", "Scotland": "GB", "Wales": "GB", "Northern Ireland": "GB",
    "United States of America": "US", "США": "US", "アメリカ": "US", "米国": "US", "Russian Federation": "RU",
    "Российская Федерация": "RU", "РФ": "RU", "日本国": "JP", "Turkey": "TR", "Czech Republic": "CZ", "UAE": "AE",
    "Hong Kong": "HK", "Korea": "KR", "Holland": "NL", "The Netherlands": "NL",
}  # fmt: skip


def regions_of(countries: pa.Array) -> pa.Array:
    """Two-letter codes from codes of two or three letters and from names; empty where there is no such country."""
    from phonenumbers import SUPPORTED_REGIONS

    def region(name: str) -> str:
        return name.upper() if name.upper() in SUPPORTED_REGIONS else _regions_by_name().get(name, "")

    # N/A is not Namibia.
    return each(region)(letters_and_digits(replace(fold(countries), "^n/a$")))


@cache
def _regions_by_name() -> dict[str, str]:
    from babel.core import Locale, get_global
    from phonenumbers import SUPPORTED_REGIONS

    names = {alias: codes[0] for alias, codes in get_global("territory_aliases").items() if len(codes) == 1}
    for language in _LANGUAGES:
        names |= {name: code for code, name in Locale(language).territories.items()}
    known = {name: code for name, code in (names | _OTHER_NAMES).items() if code in SUPPORTED_REGIONS}
    spellings = letters_and_digits(fold(pa.array(list(known)))).to_pylist()
    return dict(zip(spellings, known.values(), strict=True))
