"""Cells that hold several values. A list column arrives as text too, in brackets.

Each function puts BREAK between the values of a cell, as written.
"""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, utf8_bytes
from onefold.fields.strings import each, holding, is_any, joined, lengths, matches, replace, where

BREAK = "\x1f"
_MARKS = ",;|/、，；／"
_FEWEST_DIGITS = 7
_LONGEST = 1000
_DIGIT, _OTHER = "[0-9０-９]", "[^0-9０-９]"
_NUMBER = f"(?:{_OTHER}*{_DIGIT}){{{_FEWEST_DIGITS}}}"
_MAY_BE_TWO_PHONES = (
    rf"(?s)^{_NUMBER}.*(?:[^0-9０-９ ().\-－ー]| - ){_NUMBER}|^(?:{_OTHER}*{_DIGIT}){{18}}|\d[\d-]{{6}} +[\d-]{{7}}"
)
# Surest first. The fourth is the space in 0171/2345678 0172/3456789.
_BETWEEN_PHONES = (r"[,;|、\n\r&]", " / ", r"[^\W\d]+", r"(?<=\d{5}) +(?=0\d{1,4}/)", "/", r" (?=\(?\+)| - ")
_LOCAL_NUMBER = re.compile(r"[^\d+(]*([1-9](?:[ .-]*\d){6,7})(?![ .-]*\d)")
# 010 and 011 are area codes too, so they are exit codes only before a country code and a short area code.
_STARTS_ABROAD = re.compile(r"\D*(?:\+|00|(?:01[01]|8~10) [1-9]\d{0,2} \d{1,2}$)")
_WHOLE_NUMBER = re.compile(r"[+(]*\d[\d ()./-]*\d")
_QUOTED_OR_BARE = r"""("[^"]*"|'[^']*'|[^,]*), *"""


def listed(cells: pa.Array) -> pa.Array:
    """The elements of a list, as the engines or JSON write one."""

    def elements(found: pa.Array) -> pa.Array:
        bare = pc.replace_substring_regex(found, r"^[\[{] *| *[\]}]$", "")
        # The added comma ends the last element as the others end.
        ended = pc.replace_substring_regex(joined(bare, ","), _QUOTED_OR_BARE, rf"\1{BREAK}")
        unquoted = pc.replace_substring_regex(ended, rf"""^["']|["']?({BREAK})["']?""", r"\1")
        return pc.ascii_rtrim(unquoted, BREAK)

    return where(cells, are_lists(cells), elements)


def are_lists(cells: pa.Array) -> Flags:
    """Whether each cell is written as [a, b] or {a,b}."""
    offsets, data = utf8_bytes(cells)
    found = offsets[:-1] < offsets[1:]
    found[found] = is_any(data[offsets[:-1][found]], "[{")
    found[found] = matches(cells.filter(found), r"^(?:\[[^\[\]]*\]|\{[^{}]*[,@][^{}]*\})$")
    # The members of an object are not alternatives: many records share "type": "crm".
    found[found] = ~matches(cells.filter(found), r"""\{ *["']?\w+["']? *:""")
    return found


def emails(cells: pa.Array) -> pa.Array:
    # A whole address, and the separator after it.
    ended = rf"([@＠][^@\s{_MARKS}<>]+\.[^@\s{_MARKS}<>]+)(?:[\s{_MARKS}>]+(?:(?:or|and|или|oder|und|ou|et|y|o|&) )?)"

    def apart(found: pa.Array) -> pa.Array:
        # Remarks in brackets and display names go.
        found = replace(found, r"\([^()@]*\)", " ")
        found = replace(replace(found, ended, rf"\1{BREAK}"), f"(^|{BREAK})[^@＠{BREAK}]*[<:]", r"\1")
        return replace(found, f"{BREAK}[^@＠]*$")

    offsets, data = utf8_bytes(cells := listed(cells))
    counts = np.diff(np.searchsorted(np.flatnonzero(data == ord("@")), offsets))
    return where(cells, counts > 1, apart)


def domains(cells: pa.Array) -> pa.Array:
    # A comma in a link's path is part of it, unless a space follows.
    def apart(found: pa.Array) -> pa.Array:
        return replace(found, r"(?:\s*[,;|]\s+|\s+(?:[/|&]|or|and)?\s*)", BREAK)

    link = r"(?:https?://)?[^\s,;|/.]+\.[^\s,;|/]*[^\s,;|/\d.]"
    cells = listed(cells)
    cells = where(cells, holding(cells, ",;|"), lambda found: replace(found, f"^({link}/?)[,;|]({link})", r"\1 \2"))
    several = rf"^{link}\S*(?:(?:\s*[,;|]\s+|\s+(?:[/|&]|or|and)?\s*){link}\S*)+$"
    return where(cells, holding(cells, " \n"), lambda found: where(found, several, apart))


def phones(cells: pa.Array) -> pa.Array:
    cells = listed(cells)
    sizes = lengths(cells)
    is_long = (sizes > 2 * _FEWEST_DIGITS) & (sizes < _LONGEST)
    return where(cells, is_long, lambda long: where(long, _MAY_BE_TWO_PHONES, each(_phones)))


def _phones(cell: str) -> str:
    elements = unicodedata.normalize("NFKC", cell).split(BREAK)
    return BREAK.join(number for element in elements for number in _with_area_codes(_numbers(element)))


def _numbers(text: str) -> list[str]:
    pieces = [text]
    for separator in _BETWEEN_PHONES:
        pieces = [number for piece in pieces for number in _cut(piece, separator)]
    return [number for piece in pieces for number in _side_by_side(piece)]


def _with_area_codes(numbers: list[str]) -> list[str]:
    """In (212) 604-1827 / 604-9921, the area code is written once. Without it, a number recurs in every other area."""
    found = numbers[:1]
    for number in numbers[1:]:
        local = _LOCAL_NUMBER.match(number)
        before = _WHOLE_NUMBER.search(found[-1])
        if not local or not before or _digits(before[0]) < _digits(local[1]) + 2:
            found.append(number)
        elif area := re.fullmatch(rf"(.*\d\D+)\d(?:[ .-]*\d){{{_digits(local[1]) - 1}}}", before[0]):
            found.append(area[1] + number[local.start(1) :])
        # Where the area code is not set apart, the number is left out.
    return found


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def _cut(text: str, separator: str) -> list[str]:
    """Cut only between two whole numbers: 030/26041827 is one, and so is a number with its extension."""
    found, start = [], 0
    breaks = list(re.finditer(separator, text))
    for place, mark in enumerate(breaks):
        before, after = text[start : mark.start()], text[mark.end() :]
        if separator != "/" and place + 1 < len(breaks):
            after = text[mark.end() : breaks[place + 1].start()]
        # A country code and an area code alone may come to seven digits.
        least = _FEWEST_DIGITS + (3 if _STARTS_ABROAD.match(before) else 0)
        if _digits(before) >= least and _digits(after) >= _FEWEST_DIGITS:
            found.append(before)
            start = mark.end()
    return [*found, text[start:]]


def _side_by_side(text: str) -> list[str]:
    """Numbers with only a space between them: each one word, or all of one length."""
    words = text.split()
    counts = [_digits(word) for word in words]
    if len(words) > 1 and min(counts) >= _FEWEST_DIGITS and not re.match(r"\+|00", text.strip()):
        return words
    ends = np.cumsum([0, *counts]).tolist()
    for size in range(9, 14):
        if ends[-1] > size and ends[-1] % size == 0 and set(range(0, ends[-1], size)) <= set(ends):
            starts = [ends.index(end) for end in range(0, ends[-1], size)]
            return [" ".join(words[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return [text]
