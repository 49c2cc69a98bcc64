"""Steps over whole arrays of non-null strings. Patterns are RE2's, so each takes linear time."""

import re
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Bytes, Flags, Ints, encode, texts_of, utf8_bytes

Step = Callable[[pa.Array], pa.Array]
# A prime, so that every byte of a start affects its slot.
_SLOTS = 65521


def flags(mask: pa.Array) -> Flags:
    return mask.to_numpy(zero_copy_only=False)


def matches(values: pa.Array, pattern: str, only: Flags | None = None) -> Flags:
    """`only` flags the values that may match, so that the others are passed over."""
    if only is not None and not only.all():
        found = only.copy()
        found[only] = matches(values.filter(only), pattern)
        return found
    return flags(pc.match_substring_regex(values, pattern)) if len(values) else np.zeros(0, dtype=bool)


def among(values: pa.Array, options: Iterable[str] | pa.Array) -> Flags:
    listed = options if isinstance(options, pa.Array) else pa.array(list(options), pa.string())
    return flags(pc.is_in(values, listed))


def lengths(values: pa.Array) -> Ints:
    """Lengths in bytes."""
    return pc.binary_length(values).to_numpy()


def not_ascii(values: pa.Array) -> Flags:
    if utf8_bytes(values)[1].max(initial=0) < 0x80:
        return np.zeros(len(values), dtype=bool)
    return ~flags(pc.string_is_ascii(values))


def holding(values: pa.Array, characters: str) -> Flags:
    """Whether each value holds one of these ASCII characters; many times faster than a pattern where few do."""
    return holding_bytes(values, lambda data: is_any(data, characters))


def holding_text(values: pa.Array, *texts: str) -> Flags:
    """Whether each value holds one of a few short texts; likewise faster than a pattern."""
    offsets, data = utf8_bytes(values)
    found = np.zeros(len(values), dtype=bool)
    for text in map(str.encode, texts):
        places = max(len(data) - len(text) + 1, 0)
        # Two of its bytes rule out nearly every place.
        middle = (len(text) - 1) // 2
        likely = (data[middle : middle + places] == text[middle]) & (data[len(text) - 1 :] == text[-1])
        first = np.flatnonzero(likely).astype(np.int32)
        for shift, byte in enumerate(text[:-1]):
            first = first[data[first + shift] == byte]
        rows = np.searchsorted(offsets, first, side="right") - 1
        found[rows[first + len(text) <= offsets[rows + 1]]] = True
    return found


def holding_bytes(values: pa.Array, test: Callable[[Bytes], Flags]) -> Flags:
    """Whether each value holds a byte that the test flags. The test sees all values end to end."""
    offsets, data = utf8_bytes(values)
    hits = test(data)
    if np.count_nonzero(hits) > len(values) // 2:
        # With so many hits, one scan is quicker than a search for the value of each.
        padded = np.append(hits, np.zeros(len(data) + 1 - len(hits), dtype=bool))
        return np.logical_or.reduceat(padded, offsets)[:-1] & (offsets[:-1] < offsets[1:])
    found = np.zeros(len(values), dtype=bool)
    found[np.searchsorted(offsets, np.flatnonzero(hits).astype(np.int32), side="right") - 1] = True
    return found


def may_start_with(values: pa.Array, texts: frozenset[str]) -> Flags:
    """Flags each value that starts with one of these texts, and a few others; far faster than an anchored pattern."""
    offsets, data = utf8_bytes(values)
    padded = np.append(data, np.zeros(4, dtype=np.uint8))
    firsts = np.ndarray(len(data) + 1, "<u4", padded, strides=(1,))[offsets[:-1]]
    found = np.zeros(len(values), dtype=bool)
    for size, table in _start_tables(texts).items():
        found |= table.take((firsts & np.uint32(256**size - 1)) % _SLOTS)
    return found


@cache
def _start_tables(texts: frozenset[str]) -> dict[int, Flags]:
    """For each length up to four bytes, a hash table that flags the starts of that length."""
    tables: dict[int, Flags] = {}
    for start in (text.encode()[:4] for text in texts):
        tables.setdefault(len(start), np.zeros(_SLOTS, dtype=bool))[int.from_bytes(start, "little") % _SLOTS] = True
    return tables


def either(options: Iterable[str]) -> str:
    """A pattern for any of these literal texts, the longest first."""
    ordered = sorted(set(options), key=lambda option: (-len(option), option))
    return "(?:" + "|".join(re.escape(option) for option in ordered) + ")"


def where(values: pa.Array, chosen: Flags | str, step: Step) -> pa.Array:
    """Apply a step to the values that are flagged, or that match a pattern, and leave the rest."""
    mask = matches(values, chosen) if isinstance(chosen, str) else chosen
    if not mask.any():
        return values
    if mask.all():
        return step(values)
    positions = np.arange(len(values))
    positions[mask] = len(values) + np.arange(np.count_nonzero(mask))
    return pa.concat_arrays([values, step(values.filter(mask))]).take(positions)


def replace(values: pa.Array, pattern: str, replacement: str = "", *, needs: str = "") -> pa.Array:
    """`needs` names characters of which every match holds one, so that other values can be passed over."""
    if needs:
        return where(values, holding(values, needs), lambda found: replace(found, pattern, replacement))
    # Finding costs a fraction of replacing, and most values need no change.
    return where(values, pattern, lambda found: pc.replace_substring_regex(found, pattern, replacement))


def sparse(values: pa.Array, chosen: Flags, step: Step) -> pa.Array:
    """What a step makes of the flagged values, and null for the rest."""
    if not chosen.any():
        return pa.nulls(len(values), pa.string())
    return step(values.filter(chosen)).take(pa.array(np.cumsum(chosen) - 1, mask=~chosen))


def each(function: Callable[[str], str | None]) -> Step:
    """A step that calls Python once per distinct value; for rare values only."""

    def step(values: pa.Array) -> pa.Array:
        codes, distinct = encode(values)
        return pa.array([function(value) for value in distinct.to_pylist()], pa.string()).take(codes)

    return step


def map_characters(values: pa.Array, function: Callable[[str], str]) -> pa.Array:
    """Replace each character with some text. Python is called once per distinct character."""
    points = np.frombuffer(str(utf8_bytes(values)[1].data, "utf-8").encode("utf-32-le"), np.int32)
    present = np.zeros(points.max(initial=0) + 1, dtype=bool)
    present[points] = True
    table = pa.array([function(chr(point)) for point in np.flatnonzero(present)], pa.string())
    offsets, data = utf8_bytes(table.take((np.cumsum(present, dtype=np.int32) - 1)[points]))
    first_characters = np.concatenate([[0], np.cumsum(pc.utf8_length(values).to_numpy())])
    return pack(offsets[first_characters], data)


def joined(*parts: pa.Array | str, separator: str = "") -> pa.Array:
    return pc.binary_join_element_wise(*parts, separator)


def groups(values: pa.Array, pattern: str) -> list[pa.Array]:
    """The named groups of a pattern; empty strings where it does not match."""
    return [group.fill_null("") for group in pc.extract_regex(values, pattern).flatten()]


def split_at(values: pa.Array, places: Ints) -> tuple[pa.Array, pa.Array]:
    """What stands before a place in each value, counted in bytes, and the rest."""
    offsets, data = utf8_bytes(values)
    bounds = np.repeat(offsets, 2)[:-1]
    bounds[1::2] += places
    halves, firsts = texts_of(bounds, data), np.arange(0, 2 * len(values), 2)
    return halves.take(firsts), halves.take(firsts + 1)


def pack(offsets: Ints, data: Bytes, kept: Flags | None = None) -> pa.Array:
    """`texts_of`, optionally with only some of the bytes."""
    if kept is not None and not kept.all():
        counts = np.zeros(len(data) + 1, dtype=np.int32)
        np.cumsum(kept, out=counts[1:])
        offsets, data = counts[offsets], data[kept]
    return texts_of(offsets, data)


def is_digit(data: Bytes) -> Flags:
    return data - np.uint8(ord("0")) < 10


def is_letter(data: Bytes) -> Flags:
    """In folded text, every character beyond ASCII is part of a word."""
    return (data - np.uint8(ord("a")) < 26) | (data >= 0x80)


def is_any(data: Bytes, characters: str) -> Flags:
    found = np.zeros(len(data), dtype=bool)
    for byte in characters.encode("ascii"):
        found |= data == byte
    return found


def digits_only(values: pa.Array) -> pa.Array:
    offsets, data = utf8_bytes(values)
    return pack(offsets, data, is_digit(data))


def letters_and_digits(folded: pa.Array) -> pa.Array:
    offsets, data = utf8_bytes(folded)
    return pack(offsets, data, is_digit(data) | is_letter(data))


def without(values: pa.Array, characters: str) -> pa.Array:
    offsets, data = utf8_bytes(values)
    return pack(offsets, data, ~is_any(data, characters))
