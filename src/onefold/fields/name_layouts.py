"""Turning round the full names of a source that writes the family name first, with no comma."""

import pyarrow as pa
import pyarrow.compute as pc

from onefold.fields.name_words import GENERATION, PARTICLE
from onefold.fields.strings import holding_text, matches, replace, where
from onefold.fields.titles import PLAIN_TITLE, TITLE

FAMILY_GIVEN_MIDDLE = "family_first"
"""Rossi Maria Luisa."""
FAMILY_MIDDLE_GIVEN = "family_middle_given"
"""Tran Minh Tuan."""
FAMILY_FAMILY_GIVEN = "family_family_given"
"""Garcia Lopez Maria."""
LAYOUTS = (FAMILY_GIVEN_MIDDLE, FAMILY_MIDDLE_GIVEN, FAMILY_FAMILY_GIVEN)
SHOWS_OWN_ORDER = "[,а-я\u3000-\u9fff]"
"""A comma, Russian endings and Japanese script each say where the family name is, whatever the source does."""

_SURNAME = f"(?:{PARTICLE} )*[^ ]+(?: (?:y|{PARTICLE}(?: {PARTICLE})*) [^ ]{{2,}})?"
# Between two other words, these stand between the family name and the given name.
_BEFORE_GIVEN = "(?:van|thi|von|der|den|ter|de)"
_LONGER = {
    FAMILY_GIVEN_MIDDLE: (f"^({_SURNAME}) ", r"\1,"),
    FAMILY_MIDDLE_GIVEN: (f"^((?:(?:van|von|de) (?:{PARTICLE} )*)?[^ ]+)( .+)? ([^ ]+)$", r"\1,\3\2"),
    FAMILY_FAMILY_GIVEN: (f"^({_SURNAME}(?: {_SURNAME})?) ", r"\1,"),
}
"""Where the comma goes among three words or more."""


def with_comma(names: pa.Array, layout: str) -> pa.Array:
    """Tidy names as "family,given middle", which reads one way only."""
    chosen = matches(names, " ") & ~matches(names, SHOWS_OWN_ORDER)
    return where(names, chosen, lambda found: _around_affixes(found, layout))


def _around_affixes(names: pa.Array, layout: str) -> pa.Array:
    """Turn each name round, with its titles first and its generation last."""
    pattern = f"^{TITLE} | (?:{PLAIN_TITLE}|{GENERATION})(?: |$)"
    has_affix = matches(names, pattern)

    def turn(found: pa.Array) -> pa.Array:
        found = replace(found, f"^(.+?)((?: {PLAIN_TITLE})+)($| .*)", r"\2 \1\3")
        found = replace(pc.ascii_trim(found, " "), f"^(.+) ({GENERATION})( .+)", r"\1\3 \2")
        parts = pc.extract_regex(found, f"(?s)^(?P<titles>(?:{TITLE} )*)(?P<name>.+?)(?P<suffix>(?: {GENERATION})?)$")
        titles, name, suffix = parts.flatten()
        return pc.binary_join_element_wise(titles, _turned(name, layout), suffix, "")

    return where(where(names, has_affix, turn), ~has_affix, lambda rest: _turned(rest, layout))


def _turned(names: pa.Array, layout: str) -> pa.Array:
    def longer(found: pa.Array) -> pa.Array:
        # Nguyen Van Hung and Berg van der Jan, in a source of any layout.
        found = replace(found, f"^([^ ,]+)((?: {_BEFORE_GIVEN})+) ([^ ,]{{2,}})$", r"\1,\3\2")
        return where(found, ~holding_text(found, ","), lambda rest: replace(rest, *_LONGER[layout]))

    names = where(names, pc.count_substring(names, " ").to_numpy() > 1, longer)
    return where(
        names, ~holding_text(names, ","), lambda rest: pc.replace_substring(rest, " ", ",", max_replacements=1)
    )
