"""The phone region of a country, however a source names it."""

from functools import cache

import pyarrow as pa

from onefold.fields.folding import fold
from onefold.fields.strings import each, letters_and_digits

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
    return each(lambda name: "" if name == "n/a" else region(_compact([name])[0]))(fold(countries))


def _compact(names: list[str]) -> list[str]:
    return letters_and_digits(fold(pa.array(names, pa.string()))).to_pylist()


@cache
def _regions_by_name() -> dict[str, str]:
    from babel.core import Locale, get_global
    from phonenumbers import SUPPORTED_REGIONS

    names = {alias: codes[0] for alias, codes in get_global("territory_aliases").items() if len(codes) == 1}
    for language in _LANGUAGES:
        names |= {name: code for code, name in Locale(language).territories.items()}
    known = {name: code for name, code in (names | _OTHER_NAMES).items() if code in SUPPORTED_REGIONS}
    return dict(zip(_compact(list(known)), known.values(), strict=True))
