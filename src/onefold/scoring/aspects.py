"""What is compared. Most fields are one aspect; a full name is three, and a title's numbers are one of their own."""

from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import whole
from onefold.declaration.entity import Entity
from onefold.fields.registry import FIELD_TYPES
from onefold.fields.traits import Trait
from onefold.keys.names import name_forms
from onefold.scoring import levels
from onefold.scoring.grading import Scale

WIDE = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー々"
# Names without spaces start with the family name: about two Han characters, three kana or one Hangul syllable.
WIDE_FAMILY = r"\p{Hangul}|\p{Han}々\p{Han}|\p{Han}{1,2}|.{1,3}"
SUBJECTS = {"full_name": "person", "company_name": "company", "text": "thing"}
NAME_PARTS = {"given_name": r"\1", "middle_name": r"\2", "family_name": r"\3"}
TRAITS: dict[str, Trait] = {name: kind.trait for name, kind in FIELD_TYPES.items() if kind.trait}
# The id of another entity, such as an employer.
REFERENCE = Trait("EXACT", "detail", kept=0.85, strangers=1)
# The digits in a name or title, which tell a sequel, size or model from its neighbours.
NUMBERS_IN_TEXT = Trait("NUMBER_SETS", "detail", kept=0.95, strangers=30)


@dataclass(frozen=True)
class Aspect:
    field: str
    part: str | None
    trait: Trait
    is_title: bool = False
    """It is the text that names the entity, where no person's name does."""
    repeats_by_chance: bool = True
    is_alone: bool = True
    """No other field has its type."""

    @property
    def scale(self) -> Scale:
        return getattr(levels, self.trait.scale)

    @property
    def is_continuous(self) -> bool:
        """Its likeness is weighed more finely than by levels, to rank close rivals."""
        return self.is_title and self.scale is levels.TEXTS

    @property
    def name(self) -> str:
        return f"{self.field} ({self.part.replace('_', ' ')})" if self.part else self.field


def subject_of(entity: Entity) -> tuple[str, str | None]:
    """Whether the entity is a person, a company or a thing, and the field that names a company or a thing."""
    types = {name: field.type for name, field in entity.matched.items() if not field.references}
    naming = [name for name, kind in types.items() if kind in SUBJECTS]
    if {"given_name", "family_name"} & set(types.values()) or not naming:
        return "person", None

    def says_so(name: str) -> bool:
        return name.lower() in ("name", "title") or (types[name] != "text" and "name" in name.lower())

    chosen = next(filter(says_so, naming), naming[0])
    return SUBJECTS[types[chosen]], None if types[chosen] == "full_name" else chosen


def aspects_of(entity: Entity) -> list[Aspect]:
    subject, title = subject_of(entity)
    types = [field.type for field in entity.matched.values()]
    has_sites = any(TRAITS[kind].role in ("own", "contact", "place") for kind in types if kind in TRAITS)
    # A part of a full name that is also a field adds nothing, as each form is derived from the other.
    own_fields = {forms.full: forms.parts for forms in name_forms(entity)}
    aspects = []
    for name, field in entity.matched.items():
        if field.references:
            aspects.append(Aspect(name, None, REFERENCE))
        elif field.type == "full_name":
            for part, own in zip(NAME_PARTS, own_fields.get(name, [None] * 3), strict=True):
                if own not in entity.matched:
                    aspects.append(Aspect(name, part, replace(TRAITS[part], kin=f"parts of {name}")))
        elif name == title:
            trait = replace(TRAITS[field.type], role="name", kept=0.98)
            # With nothing to tell branches apart, a company name's repeats are all that company.
            aspects.append(Aspect(name, None, trait, is_title=True, repeats_by_chance=subject == "thing" or has_sites))
            aspects.append(Aspect(name, "numbers", NUMBERS_IN_TEXT, is_title=True))
        else:
            aspects.append(Aspect(name, None, TRAITS[field.type], is_alone=types.count(field.type) == 1))
    return aspects


def keys_of(aspect: Aspect, keys: pa.Table) -> pa.Array | pa.ChunkedArray:
    column = keys[aspect.field]
    if aspect.scale is levels.DATES and (loose := f"_loose_{aspect.field}") in keys.column_names:
        return column if pa.types.is_list(column.type) else pc.coalesce(column, keys[loose])
    if aspect.part is None:
        return column
    column = whole(column)
    if pa.types.is_list(column.type):
        return pa.ListArray.from_arrays(column.offsets, _part(column.values, aspect.part))
    return _part(column, aspect.part)


def _part(texts: pa.Array, part: str) -> pa.Array:
    if part == "numbers":
        found = pc.replace_substring_regex(texts, "[^0-9]+0*", " ")
    else:
        found = pc.replace_substring_regex(_given_name_first(texts), r"^(?:(\S+) )?(?:(.*) )?(\S+)$", NAME_PARTS[part])
    found = pc.utf8_trim(found, " ")
    return pc.if_else(pc.equal(found, ""), None, found)


def _given_name_first(names: pa.Array) -> pa.Array:
    wide = pc.match_substring_regex(names, f"^[{WIDE} ]+$")
    if not pc.any(wide).as_py():
        return names
    turned = pc.replace_substring_regex(pc.replace_substring(names, " ", ""), f"^({WIDE_FAMILY})(.+)$", r"\2 \1")
    return pc.if_else(wide, turned, names)
