"""Words and digits that people type when they have no value."""

from functools import cache

import pyarrow as pa

from onefold.arrays import Flags
from onefold.fields.folding import fold
from onefold.fields.strings import matches, may_start_with
from onefold.fields.words import spaced_words


def _listed(phrases: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in phrases.split(","))


# These say that the value is unknown, whatever the field.
UNKNOWN = _listed("""
    unknown, not known, not available, not applicable, not provided, not given, not specified, not stated, not set,
    unspecified, undefined, no data, no value, null, tbd, placeholder, asdf, asdfg, asdfgh, asdfasdf, qwerty,
    unbekannt, keine angabe, inconnu, inconnue, non renseigné, desconocido, sin datos,
    неизвестно, неизвестен, неизвестна, неизвестный, не известно, нет данных, не указано, не указан, не указана,
    не задано, не заполнено, н/д, йцукен, фыва,
    不明, 不詳, 未定, 未設定, 未入力, 未記入, 未登録, 該当なし, 該当無し, ふめい
""")
TRIALS = _listed("test, testing, testtest, dummy, тест, тестовый, テスト, テストテスト, ダミー")
# These can be an answer in a category, but name nothing and nobody.
NOTHING = _listed("none, missing, empty, deleted, redacted, refused, отсутствует, пусто, нет, なし, 無し, 特になし")
# These are also names of people and places.
SHORT = _listed("na, n a, nan, nil, no, unk, tba, blank, 無")
NAMELESS = _listed("""
    anonymous, noname, no name, first name, last name, firstname, lastname, full name, fnu, lnu, nmn, nmi,
    test user, test name, test customer, test account, unknown customer,
    do not use, mr test, тестов, тестович, аноним, без имени, 匿名, 名無し
""")

_GAP = r"[^a-z0-9\x{80}-\x{10ffff}]"
_ALWAYS = r"n ?[/\\] ?a|x{3,}|х{3,}|[〇]{2,}"
# How a match of _ALWAYS can start.
_ALWAYS_STARTS = ("n ", "n/", "n\\", "xxx", "ххх", "〇〇")
_FROM_PROGRAMS = r"#(?:ref|value|num|div/0|знач|ссылка)!|#name\?|\\n|<na>|<nil>|\((?:blank|empty)\)|\[object object\]"
_ASCENDING, _DESCENDING = "01234567890123456789", "09876543210987654321"


@cache
def _pattern(phrases: tuple[str, ...], keep_letters: bool) -> tuple[str, frozenset[str]]:
    """A pattern for placeholders, and what they can start with."""
    folded = fold(pa.array(phrases, pa.string()), keep_letters=keep_letters)
    phrase_words = [words.split() for words in spaced_words(folded).to_pylist() if words]
    spelt = [f"{_GAP}+".join(words) for words in phrase_words]
    gaps = (gap for gap in map(chr, range(0x80)) if not gap.islower() and not gap.isdigit())
    starts = frozenset([*gaps, *_ALWAYS_STARTS, *(words[0] for words in phrase_words)])
    one = f"(?:{'|'.join([*spelt, _ALWAYS])})"
    return f"^(?:{_GAP}*{one}(?:{_GAP}+{one})*{_GAP}*|{_FROM_PROGRAMS})$", starts


def is_placeholder(folded: pa.Array, phrases: tuple[str, ...], keep_letters: bool) -> Flags:
    """Whether each value is made of nothing but these phrases."""
    pattern, starts = _pattern(phrases, keep_letters)
    return matches(folded, pattern, may_start_with(folded, starts))


def repeated_digit(least: int) -> str:
    return "(?:" + "|".join(f"{digit}{{{least},}}" for digit in range(10)) + ")"


def counting(least: int) -> str:
    """A pattern for digits that count up from 0 or 1, or down from 9 or 0."""
    runs = (run[start:] for run in (_ASCENDING, _DESCENDING) for start in (0, 1))
    return "(?:" + "|".join(run[:length] for run in runs for length in range(least, len(run) + 1)) + ")"
