"""People's names. Given, middle and family names are cleansed alike, so that swapped ones can be compared."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.lookalikes import restore_name_letters
from onefold.fields.nicknames import RUSSIAN_NAMES
from onefold.fields.strings import Step, among, groups, holding, joined, matches, not_ascii, replace, where
from onefold.fields.words import JAPANESE, join_japanese, join_words, spaced_words, squeeze

_PLAIN_TITLE = "(?:mr|mrs|ms|miss|mx|dr|prof|mme|mlle|srta|гн|гжа)"
_TITLE = (
    f"(?:mr and mrs|{_PLAIN_TITLE}|mister|doctor|professor|sir|dame|rev|revd|reverend|capt|lt|sgt|madame|monsieur|dott"
    "|herr|frau|sra|г-н|г-жа|господин|госпожа|доктор|проф)"
)
# Mba, Mbe and Obe are also surnames, so they need their comma.
_DEGREES = r"(?:[ ,]+(?:ph\.? ?d|m\.?d|d\.?d\.?s|dvm|esq|esquire|cpa|cbe|msc|bsc)\.?|, ?(?:mba|mbe|obe))+[ ,]*$"
_GENERATION = "(?:jr|sr|ii|iii|iv)"
_PARTICLE = "(?:van|von|der|den|ter|de|del|della|di|da|dos|das|du|la|le|los|al|el|mc|mac|st|фон|ван|де)"
_ELIDED = "(^|[^ ]{2} )([od]) ([a-z]{3})"
_HONORIFIC = "(?:[ ,-]?様|[ ,](?:サン|サマ|殿|氏|先生))+$"
_PATRONYMIC = "[^ ]+(?:ич|вна|чна)"
_SURNAME = "[^ ]{2,}(?:ов|ев|ова|ева|ский|ская|цкий|цкая|енко|ук|юк|ян|дзе|швили|ых)"
_SURNAME_OR_GIVEN = "[^ ]{2,}(?:ин|ина|ын|ына)"
_FILLER = r"^(?:[0-9 ]*|test ?\d+|aaa+|zzz+)$"


def clean_name_part(batch: Batch) -> Cleansed:
    names = _tidy(batch.folded)
    names = where(names, holding(names, " ,-"), _arrange_part)
    junk = matches(names, f"{_FILLER}|^{_PLAIN_TITLE}$") | matches(batch.written, "^NaN$")
    return Cleansed(names, {PLACEHOLDER: junk})


def clean_full_name(batch: Batch) -> Cleansed:
    names = _flatten(_arrange_full(batch.folded))
    return Cleansed(names, {PLACEHOLDER: matches(names, f"{_FILLER}|^{_PLAIN_TITLE}$|^(?:n ?a|nan)$")})


def split_full_name(folded: pa.Array) -> tuple[pa.Array, pa.Array, pa.Array]:
    """The given, middle and family names in each full name; empty where there is none."""
    names = replace(_arrange_full(folded), r"^(\p{Han}{2})(\p{Han}{2})$", r"\1 \2")
    names = replace(names, f"^([{JAPANESE}]+) ([{JAPANESE}]+)$", r"\2 \1")
    names = replace(names, f" ({_GENERATION})$", r"-\1")
    words = pc.ascii_split_whitespace(names)
    first, last = words.offsets.to_numpy()[:-1], words.offsets.to_numpy()[1:] - 1
    given = pc.if_else((last > first) & ~matches(names, f"^{_TITLE} "), words.values.take(first), "")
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


def _unless_shorter(names: pa.Array, pattern: str, step: Step, least: str) -> pa.Array:
    """Apply a step that drops words, where what is left still matches `least`."""

    def attempt(found: pa.Array) -> pa.Array:
        shorter = step(found)
        return pc.if_else(matches(shorter, least), shorter, found)

    return where(names, pattern, attempt)


def _drop(names: pa.Array, pattern: str, least: str = "[^ ,.]") -> pa.Array:
    return _unless_shorter(names, pattern, lambda found: pc.replace_substring_regex(found, pattern, ""), least)


def _tidy(folded: pa.Array, least: str = "[^ ,.]") -> pa.Array:
    """Words, hyphens and commas, without asides in brackets, degrees and honorifics."""
    names = where(folded, holding(folded, '("'), lambda found: _drop_asides(found, least))
    names = spaced_words(_drop(names, _DEGREES, least), keep=",-")
    names = replace(replace(names, "[ -]*,[ ,-]*", ",", needs=","), " -[ -]*|-[ -]+", "-", needs="-")
    names = restore_name_letters(pc.ascii_trim(names, " ,-"))
    return where(names, not_ascii(names), lambda rest: _drop(replace(rest, r"(\p{Han})サン$", r"\1"), _HONORIFIC))


def _drop_asides(folded: pa.Array, least: str) -> pa.Array:
    folded = replace(folded, rf"\(({_GENERATION}|junior|senior)\.?\)", r" \1 ")
    return _drop(folded, r'\([^()]*\)|"[^"]*"', least)


def _given_first(names: pa.Array, least: str) -> pa.Array:
    """Turn "family, given" round, keeping the family name's words together, and drop the titles that then lead."""
    names = where(names, f"[ ,](?:{_GENERATION}|junior|jnr|senior|snr)(?:$|,)", _generation_last)
    names = where(names, holding(names, ","), _turn_round)
    return _drop(names, f"^(?:{_TITLE} )+", least)


def _generation_last(names: pa.Array) -> pa.Array:
    names = replace(replace(names, "([ ,])(?:junior|jnr)($|,)", r"\1jr\2"), "([ ,])(?:senior|snr)($|,)", r"\1sr\2")
    return replace(replace(names, f"[ ,]({_GENERATION}),(.*)", r",\2 \1"), f",({_GENERATION})$", r" \1")


def _turn_round(names: pa.Array) -> pa.Array:
    halves = pc.split_pattern(names, ",", max_splits=1)
    family, given = pc.list_element(halves, 0), pc.replace_substring(pc.list_element(halves, 1), ",", " ")
    family = pc.replace_substring(replace(family, f"^(?:{_TITLE} )+"), " ", "-")
    turned = replace(joined(given, family, separator=" "), f" ({_GENERATION}) ([^ ]+)$", r" \2 \1")
    japanese = matches(names, f"^[{JAPANESE}]")
    return where(turned, japanese, lambda _: pc.replace_substring(names.filter(japanese), ",", " "))


def _join_particles(names: pa.Array, *, but_first: bool = False) -> pa.Array:
    """Write van der Berg as vanderberg, as some sources do."""

    def is_particle(words: pa.Array) -> Flags:
        return matches(words, f"^{_PARTICLE}$")

    def is_name(words: pa.Array) -> Flags:
        return ~matches(words, f"^(?:.|{_GENERATION})$")

    pattern = f"(?:^|[ -]){_PARTICLE}[ -]"
    return where(names, pattern, lambda found: join_words(found, is_particle, is_name, but_first=but_first))


def _flatten(names: pa.Array) -> pa.Array:
    return join_japanese(pc.replace_substring(names, "-", " "))


def _arrange_part(names: pa.Array) -> pa.Array:
    names = _flatten(_given_first(names, "[^ ]"))
    names = _join_particles(replace(names, "(^| )saint ", r"\1st "))
    # O Brien and D Arcy have lost an apostrophe.
    return where(names, _ELIDED, lambda found: _join_particles(replace(found, _ELIDED, r"\1\2\3")))


def _arrange_full(folded: pa.Array) -> pa.Array:
    # A title stays beside a lone surname: Mr Marsh is not Mrs Marsh.
    two_words = "[^ ,.][ ,.]+[^ ,.]"
    names = _given_first(_tidy(folded, two_words), two_words)
    names = _join_particles(pc.replace_substring(names, " saint ", " st "), but_first=True)
    return where(names, not_ascii(names), _russian_given_first)


def _russian_given_first(names: pa.Array) -> pa.Array:
    """Russian puts the family name first with no comma; patronymics, initials and endings give it away."""
    first = matches(names, f"^[^ ]+ [^ ]+ {_PATRONYMIC}$") & ~matches(names, f"^[^ ]+ {_PATRONYMIC} ")
    first |= matches(names, "^[^ ]{2,}(?: [а-я]){1,2}$")
    pairs = matches(names, "^[а-я-]{2,} [а-я-]{2,}$")
    if pairs.any():
        words = pc.ascii_split_whitespace(names.filter(pairs)).values
        like_surname = np.maximum(2 * matches(words, f"^{_SURNAME}$"), matches(words, f"^{_SURNAME_OR_GIVEN}$"))
        like_surname[among(words, RUSSIAN_NAMES)] = -1
        first[pairs] |= like_surname[::2] > like_surname[1::2]
    return where(names, first, _first_word_last)


def _first_word_last(names: pa.Array) -> pa.Array:
    halves = pc.split_pattern(names, " ", max_splits=1)
    return joined(pc.list_element(halves, 1), pc.list_element(halves, 0), separator=" ")
