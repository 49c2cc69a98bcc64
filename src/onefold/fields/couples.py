"""A value that names a couple stands for the first of the two. Were it both, it would chain them into one entity."""

import re
from itertools import dropwhile, takewhile

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags
from onefold.fields.name_words import GENERATION, PARTICLE
from onefold.fields.nicknames import known_given_names
from onefold.fields.strings import holding, holding_text, matches, replace
from onefold.fields.titles import TITLE

SIGNS = "&/+"
"""What `with_signs` writes for a conjunction: & always joins two people; / (a slash) and + (y, e, и) only may."""
_AND = ("and", "und", "et", "och", "og")
_AND_OR_INITIAL = ("y", "e", "и")
_SLASH = r"(\pL{2}\.?) ?/ ?(\pL{2})"
_MOST_WORDS = 4
"""The longest name of a first person, without titles."""
_is_title, _is_generation, _is_particle = (re.compile(words).fullmatch for words in (TITLE, GENERATION, PARTICLE))


def may_be_couples(folded: pa.Array) -> Flags:
    return holding(folded, SIGNS) | holding_text(folded, *(f" {word} " for word in _AND + _AND_OR_INITIAL))


def with_signs(folded: pa.Array, written: pa.Array) -> pa.Array:
    """Each conjunction as one of `SIGNS`. The E of JOHN E THOMAS is an initial, so only a small e counts."""
    names = replace(folded, rf"[&+]| (?:{'|'.join(_AND)}) ", " & ")
    names = replace(replace(replace(names, _SLASH, "\\1\0\\2"), "/", " "), r"\x00", " / ")
    short = f" (?:{'|'.join(_AND_OR_INITIAL)}) "
    is_small = matches(written, rf"\p{{Lu}}.*{short}\p{{Lu}}")
    return pc.if_else(is_small, replace(names, short, " + "), names)


def first_named(name: str, *, is_given: bool, family_first: bool) -> str | None:
    """The first person of a couple, or None if the name is one person's. Its conjunctions are written as `SIGNS`."""
    words = name.split()
    for place, sign in enumerate(words):
        if sign not in (*SIGNS, "y") or not 0 < place < len(words) - 1:
            continue
        left, right = words[:place], words[place + 1 :]
        own, other = _untitled(left), _untitled(right)
        if not own and 0 < len(other) < len(right):
            # Mr & Mrs Felix Dorn, or Mr & Mrs Felix & Renata Dorn.
            name = " ".join([*left, *other])
            return first_named(name, is_given=is_given, family_first=family_first) or name
        if "," in left[-1] and _is_title(left[-1].rpartition(",")[2]):
            return " ".join([*left, *other])
        if own and other and len(own) <= _MOST_WORDS and _joins_people(sign, own, other, is_given, family_first):
            return " ".join(left) if is_given else _with_shared_surname(left, own, other, family_first)
    return None


def _untitled(words: list[str]) -> list[str]:
    return list(dropwhile(_is_title, words))


def _joins_people(sign: str, own: list[str], other: list[str], is_given: bool, family_first: bool) -> bool:
    known, follows_comma = known_given_names(), "," in "".join(own)
    if sign == "&":
        return True
    if sign == "y":
        # With no capitals to go by, it may be an initial, as in JOHN Y THOMAS.
        return len(own) == 1 and other[0] in known and (is_given or (len(other) > 1 and not family_first))
    if is_given or follows_comma:
        return True
    is_whole_name = len(other) > 1 and len(other[-1]) > 1 and not _is_title(other[-1]) and "," not in other[0]
    is_known = other[0] in known
    if len(own) > 1:
        # The sign may join one person's surnames: Ana Garcia/Lopez, Joao Costa e Silva Neto, Jose Almeida e Rosa.
        if sign == "/":
            return family_first or len(other) > 1 or is_known
        return is_known and (family_first or is_whole_name)
    if sign == "/":
        # Airlines write DORN/FELIX.
        return (is_whole_name and not family_first) or (is_known and own[0] in known)
    # Ortega y Gasset is one surname.
    starts_with_given = own[0] in known and "," not in other[0]
    return is_known or starts_with_given or (is_whole_name and not family_first and not _is_particle(other[0]))


def _with_shared_surname(left: list[str], own: list[str], other: list[str], family_first: bool) -> str | None:
    """The first person, with the family name of the second if it is written once for both."""
    first, known = " ".join(left), known_given_names()
    names = [word for word in own if not _is_generation(word)]
    has_surname = len(names) > 1 and (family_first or (len(names[-1]) > 1 and names[-1] not in known))
    if has_surname or "," in first:
        return first
    # In Felix & Renata & Jan Dorn, the shared surname follows the last person.
    last = list(takewhile(lambda word: word not in SIGNS, reversed(other)))[::-1]
    spelt, _, after_comma = " ".join(last).partition(",")
    second = _untitled(spelt.split())
    suffix = [word for word in (*second[-1:], after_comma) if _is_generation(word)]
    second = [word for word in second if not _is_generation(word)]
    if len(second) < 2:
        # "Dorn & Kessler, Felix" has two surnames, and "Dorn & Sons" cut to one word would meet any other Dorn.
        return None if after_comma or len(left) == 1 else first
    inner = dropwhile(lambda word: len(word) == 1 or (word in known and not _is_particle(word)), second[1:-1])
    if names[-1:] == second[-1:]:
        return first
    # With a comma, the name reads the same in a source of any order.
    return f"{' '.join([*inner, second[-1]])},{' '.join([first, *suffix])}"
