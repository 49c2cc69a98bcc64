"""Cells that hold several values. A list column arrives as text too, in brackets.

Each function puts BREAK between the values of a cell, as written.
"""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, utf8_bytes
from onefold.fields.strings import each, holding, is_any, lengths, matches, replace, where

BREAK = "\x1f"
_MARKS = ",;|/、，；／"
_FEWEST_DIGITS = 7
_LONGEST = 1000
_DIGIT, _OTHER = "[0-9０-９]", "[^0-9０-９]"
_NUMBER = f"(?:{_OTHER}*{_DIGIT}){{{_FEWEST_DIGITS}}}"
_MAY_BE_TWO_PHONES = (
    rf"(?s)^{_NUMBER}.*(?:[^0-9０-９ ().\-－ー]| - ){_NUMBER}|^(?:{_OTHER}*{_DIGIT}){{18}}|\d[\d-]{{6}} +[\d-]{{7}}"
)
_BETWEEN_PHONES = (r"[,;|、\n\r&]", r"[^\W\d]+", "/", r" (?=\(?\+)| - ")


def listed(cells: pa.Array) -> pa.Array:
    """The elements of a list, as the engines or JSON write one."""

    def elements(found: pa.Array) -> pa.Array:
        bare = pc.replace_substring_regex(found, r"""^[\[{] *["']?|["']? *[\]}]$""", "")
        return pc.replace_substring_regex(bare, r"""["']?, *["']?""", BREAK)

    return where(cells, are_lists(cells), elements)


def are_lists(cells: pa.Array) -> Flags:
    offsets, data = utf8_bytes(cells)
    found = offsets[:-1] < offsets[1:]
    found[found] = is_any(data[offsets[:-1][found]], "[{")
    found[found] = matches(cells.filter(found), r"^(?:\[[^\[\]]*\]|\{[^{}]*[,@][^{}]*\})$")
    return found


def emails(cells: pa.Array) -> pa.Array:
    # What follows a whole address ends it, if another is still to come.
    ended = rf"([@＠][^@\s{_MARKS}<>]+\.[^@\s{_MARKS}<>]+)(?:[\s{_MARKS}>]+(?:(?:or|and|или|oder|und|ou|et|y|o|&) )?)"

    def apart(found: pa.Array) -> pa.Array:
        # A name, or a remark, belongs to no address.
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
    pieces = unicodedata.normalize("NFKC", cell).split(BREAK)
    for separator in _BETWEEN_PHONES:
        pieces = [number for piece in pieces for number in _cut(piece, separator)]
    return BREAK.join(number for piece in pieces for number in _side_by_side(piece))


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
        # A country code and an area code may have seven digits between them.
        least = _FEWEST_DIGITS + (3 if re.match(r"\D*(?:\+|00)", before) else 0)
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
