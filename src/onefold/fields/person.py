"""People's names. Given, middle and family names are cleansed alike, so that swapped ones can be compared."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.couples import SIGNS, first_named, may_be_couples, with_signs
from onefold.fields.lookalikes import restore_name_letters
from onefold.fields.name_layouts import LAYOUTS, with_comma
from onefold.fields.name_words import GENERATION, PARTICLE, VIETNAMESE_FAMILY
from onefold.fields.nicknames import RUSSIAN_NAMES
from onefold.fields.stand_ins import stand_ins
from onefold.fields.strings import (
    Step,
    among,
    each,
    groups,
    holding,
    holding_bytes,
    holding_text,
    joined,
    matches,
    not_ascii,
    replace,
    sparse,
    where,
)
from onefold.fields.titles import (
    DEGREES,
    DOTTED_TITLES,
    FACULTIES,
    PLAIN_TITLE,
    SURE_DEGREES,
    TITLE,
    sex_of,
    with_initials_undotted,
)
from onefold.fields.words import JAPANESE, join_japanese, join_words, spaced_words, squeeze, without_lost_letters

_ELIDED = "(^|[^ ]{2} )([od]) ([a-z]{3})"
_HONORIFIC = "(?:[ ,-]?様|[ ,](?:サン|サマ|殿|氏|先生))+$"
_PATRONYMIC = "[^ ]+(?:ич|вна|чна)"
_SURNAME = "[^ ]{2,}(?:ов|ев|ова|ева|ский|ская|цкий|цкая|енко|ук|юк|ян|дзе|швили|ых)"
_SURNAME_OR_GIVEN = "[^ ]{2,}(?:ин|ина|ын|ына)"
_NEWBORN = "(?:twin|triplet|baby) ?[a-d1-4]|boy|girl"
_OR_RESIDENT = " or (?:current |present )?(?:resident|occupant)[ ,.]*$"
_DEGREES_OR_TITLES = f"{DEGREES}|{_OR_RESIDENT}|{FACULTIES}|{DOTTED_TITLES}"
# A title stays beside a lone surname: Mr Marsh is not Mrs Marsh.
_TWO_WORDS = "[^ ,.][ ,.]+[^ ,.]"
_FILLER = r"^(?:[0-9 ]*|test ?\d+|aaa+|zzz+)$"


def clean_name_part(batch: Batch) -> Cleansed:
    is_given = batch.field.type == "given_name"
    folded = with_initials_undotted(batch.folded, batch.written)
    names = _tidy(_one_person(folded, batch.written, is_given=True) if is_given else folded)
    several = holding(names, " ,-")
    names, sexes = _without_titles(
        where(names, several, lambda found: _given_first(_with_generation_last(found))), "[^ ]"
    )
    names = where(names, several, _arrange_part)
    return _with_placeholders(batch, names, sexes, matches(batch.written, "^NaN$"))


def clean_full_name(batch: Batch) -> Cleansed:
    names, sexes = _arrange_full(batch.folded, batch.written, batch.convention)
    names = _flatten(names)
    return _with_placeholders(batch, names, sexes, among(names, ("na", "n a", "nan")))


def tidy_full_names(folded: pa.Array, written: pa.Array, layout: str = "") -> pa.Array:
    """One person's words in the order written. A comma that is left follows the family name."""
    folded = with_initials_undotted(folded, written)
    names = _tidy(_one_person(folded, written, family_first=layout in LAYOUTS), _TWO_WORDS)
    return _with_generation_last(names)


def _with_placeholders(batch: Batch, names: pa.Array, sexes: pa.Array, junk: Flags) -> Cleansed:
    found = matches(names, f"{_FILLER}|^{PLAIN_TITLE}$|{stand_ins(batch.field.type)}")
    # A title alone is no name, though it still shows the sex.
    names = where(names, found, lambda rest: replace(rest, f"^{PLAIN_TITLE}$"))
    return Cleansed(names, {PLACEHOLDER: junk | found}, marks=sexes)


def split_full_name(folded: pa.Array, written: pa.Array, layout: str) -> tuple[pa.Array, pa.Array, pa.Array]:
    """The given, middle and family names in each full name; empty where there is none."""
    names = replace(_arrange_full(folded, written, layout)[0], r"^(\p{Han}{2})(\p{Han}{2})$", r"\1 \2")
    names = replace(names, f"^([{JAPANESE}]+) ([{JAPANESE}]+)$", r"\2 \1")
    names = replace(names, f" ({GENERATION})$", r"-\1")
    words = pc.ascii_split_whitespace(names)
    first, last = words.offsets.to_numpy()[:-1], words.offsets.to_numpy()[1:] - 1
    given = pc.if_else((last > first) & ~matches(names, f"^{TITLE} "), words.values.take(first), "")
    family = pc.if_else(last > first, words.values.take(last), "")
    middle = where(pa.repeat("", len(names)), last > first + 1, lambda _: _inner_words(names.filter(last > first + 1)))
    return given, middle, family


def join_name_parts(given: pa.Array, middle: pa.Array, family: pa.Array) -> pa.Array:
    """A full name from the keys of its parts, in the order of its script."""
    japanese = matches(family, f"^[{JAPANESE}]")
    names = joined(given, middle, family, separator=" ")
    return squeeze(where(names, japanese, lambda _: joined(family, given, middle, separator=" ").filter(japanese)))


def _inner_words(names: pa.Array) -> pa.Array:
    return groups(names, "^[^ ]+ (?P<inner>.*) [^ ]+$")[0]


def _unless_too_short(names: pa.Array, pattern: str, step: Step, must_remain: str) -> pa.Array:
    """Apply a step that drops words, unless what is left would not match the pattern `must_remain`."""

    def attempt(found: pa.Array) -> pa.Array:
        shorter = step(found)
        return pc.if_else(matches(shorter, must_remain), shorter, found)

    return where(names, pattern, attempt)


def _drop(names: pa.Array, pattern: str, must_remain: str = "[^ ,.]") -> pa.Array:
    return _unless_too_short(names, pattern, lambda found: pc.replace_substring_regex(found, pattern, ""), must_remain)


def _one_person(folded: pa.Array, written: pa.Array, *, is_given: bool = False, family_first: bool = False) -> pa.Array:
    chosen = may_be_couples(folded)

    def first(found: pa.Array) -> pa.Array:
        names = _tidy(with_signs(found, written.filter(chosen)), keep=SIGNS)
        return pc.coalesce(each(partial(first_named, is_given=is_given, family_first=family_first))(names), found)

    return where(folded, chosen, first)


def _tidy(folded: pa.Array, must_remain: str = "[^ ,.]", keep: str = "") -> pa.Array:
    """Words, hyphens and commas, without asides in brackets, degrees and honorifics."""
    names = without_lost_letters(folded)
    names = where(names, holding(names, '("'), lambda found: _drop_asides(found, must_remain))
    names = where(
        names,
        holding(names, " ,."),
        lambda found: where(
            found, _DEGREES_OR_TITLES, lambda rest: _without_degrees_and_dotted_titles(rest, must_remain)
        ),
    )
    names = spaced_words(names, keep=f",-{keep}")
    names = where(names, holding(names, ","), _close_commas)
    names = replace(names, " -[ -]*|-[ -]+", "-", needs="-")
    names = restore_name_letters(pc.ascii_trim(names, " ,-"))
    return where(names, not_ascii(names), lambda rest: _drop(replace(rest, r"(\p{Han})サン$", r"\1"), _HONORIFIC))


def _close_commas(names: pa.Array) -> pa.Array:
    names = pc.replace_substring(names, ", ", ",")
    untidy = holding_text(names, " ,", "-,", ",-", ",,")
    return where(names, untidy, lambda found: replace(found, "[ -]*,[ ,-]*", ","))


def _without_degrees_and_dotted_titles(folded: pa.Array, must_remain: str) -> pa.Array:
    # In "Wang, Meng, PhD" the first drop would take the given name too, so it is refused and the second applies.
    folded = _drop(_drop(folded, f"{DEGREES}|{_OR_RESIDENT}", must_remain), SURE_DEGREES, must_remain)
    folded = replace(folded, FACULTIES, r"\1. ")
    return _unless_too_short(folded, DOTTED_TITLES, lambda found: replace(found, DOTTED_TITLES, r"\1\2"), must_remain)


def _drop_asides(folded: pa.Array, must_remain: str) -> pa.Array:
    folded = replace(folded, rf"\(({GENERATION}|junior|senior|{_NEWBORN})\.?\)", r" \1 ")
    folded = replace(folded, rf"^([^()]*)\(({PLAIN_TITLE})\.?\) *$", r"\2 \1")
    return _drop(folded, r'\([^()]*\)|"[^"]*"', must_remain)


def _given_first(names: pa.Array) -> pa.Array:
    """Turn "family, given" round, keeping the family name's words together. Titles then lead."""
    return where(names, holding(names, ","), _turn_round)


def _with_generation_last(names: pa.Array) -> pa.Array:
    pattern = f"[ ,](?:{GENERATION}|junior|jnr|senior|snr)(?:$|,)"
    likely = holding_text(names, "jr", "sr", "ii", " iv", ",iv", "nior", "nr")
    return where(names, likely, lambda found: where(found, pattern, _generation_last))


def _without_titles(names: pa.Array, must_remain: str) -> tuple[pa.Array, pa.Array]:
    """The names, and the sex that their titles show."""

    def drop(found: pa.Array) -> pa.Array:
        shorter = pc.replace_substring_regex(found, f"^(?:{TITLE} )+", "")
        return pc.if_else(matches(shorter, must_remain), shorter, found)

    titled = matches(names, f"^(?:{TITLE} |{PLAIN_TITLE}$)")
    return where(names, titled, drop), sparse(names, titled, sex_of)


def _generation_last(names: pa.Array) -> pa.Array:
    names = replace(replace(names, "([ ,])(?:junior|jnr)($|,)", r"\1jr\2"), "([ ,])(?:senior|snr)($|,)", r"\1sr\2")
    return replace(replace(names, f"[ ,]({GENERATION}),(.*)", r",\2 \1"), f",({GENERATION})$", r" \1")


def _turn_round(names: pa.Array) -> pa.Array:
    # Titles lead the given name, wherever they were written: Dr Marsh, Ann or Marsh, Ann Dr.
    names = replace(names, f"^((?:{TITLE} )+)([^,]+),", r"\2,\1")
    names = replace(names, f",([^,]+?)[ ,]({PLAIN_TITLE})($| {GENERATION}$)", r",\2 \1\3")
    halves = pc.split_pattern(names, ",", max_splits=1)
    family, given = pc.list_element(halves, 0), pc.replace_substring(pc.list_element(halves, 1), ",", " ")
    family = pc.replace_substring(family, " ", "-")
    turned = replace(joined(given, family, separator=" "), f" ({GENERATION}) ([^ ]+)$", r" \2 \1")
    japanese = matches(names, f"^[{JAPANESE}]")
    return where(turned, japanese, lambda _: pc.replace_substring(names.filter(japanese), ",", " "))


def _join_particles(names: pa.Array, *, but_first: bool = False) -> pa.Array:
    """Write van der Berg as vanderberg, as some sources do."""

    def is_particle(words: pa.Array) -> Flags:
        is_middle = among(words, ["van"]) & np.roll(matches(words, f"^{VIETNAMESE_FAMILY}$"), -1)
        return matches(words, f"^{PARTICLE}$") & ~is_middle

    def is_name(words: pa.Array) -> Flags:
        return ~matches(words, f"^(?:.|{GENERATION})$")

    pattern = f"(?:^|[ -]){PARTICLE}[ -]"
    return where(names, pattern, lambda found: join_words(found, is_particle, is_name, but_first=but_first))


def _flatten(names: pa.Array) -> pa.Array:
    return join_japanese(where(names, holding(names, "-"), lambda found: pc.replace_substring(found, "-", " ")))


def _arrange_part(names: pa.Array) -> pa.Array:
    names = _flatten(names)
    names = _join_particles(replace(names, "(^| )saint ", r"\1st "))
    # O Brien and D Arcy have lost an apostrophe.
    return where(names, _ELIDED, lambda found: _join_particles(replace(found, _ELIDED, r"\1\2\3")))


def _arrange_full(folded: pa.Array, written: pa.Array, layout: str) -> tuple[pa.Array, pa.Array]:
    """The names, given name first, and the sex that their titles show. Hyphens hold a family name together."""
    names = tidy_full_names(folded, written, layout)
    if layout in LAYOUTS:
        # Turned round, Current Resident would pass for a name.
        names = where(names, ~matches(names, f"{_FILLER}|{stand_ins('full_name')}"), partial(with_comma, layout=layout))
    names, sexes = _without_titles(_given_first(names), _TWO_WORDS)
    names = where(names, holding_text(names, " saint "), lambda found: pc.replace_substring(found, " saint ", " st "))
    names = _join_particles(names, but_first=True)
    return where(names, _has_cyrillic(names), _russian_given_first), sexes


def _has_cyrillic(names: pa.Array) -> Flags:
    # Russian letters start with the byte 0xD0 or 0xD1.
    return holding_bytes(names, lambda data: data >> 1 == 0x68)


def _russian_given_first(names: pa.Array) -> pa.Array:
    """Russian puts the family name first with no comma; patronymics, initials and endings give it away."""
    first = matches(names, f"^[^ ]+ [^ ]+ {_PATRONYMIC}$|^[^ ]{{2,}}(?: [а-я]){{1,2}}$")
    first &= ~matches(names, f"^[^ ]+ {_PATRONYMIC} ", first)
    pairs = matches(names, "^[а-я-]{2,} [а-я-]{2,}$", ~first)
    if pairs.any():
        words = pc.ascii_split_whitespace(names.filter(pairs)).values
        like_surname = np.maximum(2 * matches(words, f"^{_SURNAME}$"), matches(words, f"^{_SURNAME_OR_GIVEN}$"))
        like_surname[among(words, RUSSIAN_NAMES)] = -1
        first[pairs] |= like_surname[::2] > like_surname[1::2]
    return where(names, first, _first_word_last)


def _first_word_last(names: pa.Array) -> pa.Array:
    halves = pc.split_pattern(names, " ", max_splits=1)
    return joined(pc.list_element(halves, 1), pc.list_element(halves, 0), separator=" ")
