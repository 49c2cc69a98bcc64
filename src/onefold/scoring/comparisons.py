"""What is compared. Most fields are one comparison; a full name is several, and two coordinates are one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import whole
from onefold.declaration.entity import Entity
from onefold.fields.registry import FieldType, type_of
from onefold.fields.words import squeeze
from onefold.keys.names import name_forms
from onefold.scoring import levels
from onefold.scoring.grading import Scale
from onefold.scoring.priors import PRIORS, Prior

WIDE = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー々"
# Names without spaces start with the family name: about two Han characters, three kana or one Hangul syllable.
WIDE_FAMILY = r"\p{Hangul}|\p{Han}々\p{Han}|\p{Han}{1,2}|.{1,3}"
NAME_PARTS = {"given_name": r"\1", "middle_name": r"\2", "family_name": r"\3"}
# A generation belongs to the family name.
NAME = r"^(?:(\S+) )?(?:(.*?) )??(\S+(?: (?:jr|sr|ii|iii|iv))?)$"
SPOTS = {"address", "latitude"}
# Beside a finer place, a postcode or a town is only the area that it lies in.
FINER_PLACES = {"locality": SPOTS | {"postcode"}, "postcode": SPOTS}
# What a subsidiary may share with its parent, and an unrelated company of the same brand does not.
TIES = {"domain", "phone", "address"}


@dataclass(frozen=True)
class Comparison:
    field: str
    part: str | None
    prior: Prior
    repeats_by_chance: bool = True
    joined: tuple[str, ...] = ()
    """Further fields that are compared as a part of this one: a longitude, or the other lines of an address."""

    @property
    def scale(self) -> Scale:
        return levels.SCALES[self.prior.scale]

    @property
    def is_title(self) -> bool:
        """It is the text that names the entity. Its likeness is weighed more finely than by levels, to rank rivals."""
        return self.prior.role == "title"

    @property
    def is_naming(self) -> bool:
        return self.prior.role in ("given", "middle", "family", "sex", "title")

    @property
    def qualifies(self) -> bool:
        """It only adds to the comparison of its field, and neither blocks nor makes a match by itself."""
        return self.part is not None and self.part not in NAME_PARTS

    @property
    def name(self) -> str:
        return f"{self.field} ({self.part.replace('_', ' ')})" if self.part else self.field


def comparisons_of(entity: Entity) -> list[Comparison]:
    kind, fields = entity.resolved_kind, entity.matched
    types = {name: type_of(field) for name, field in fields.items()}
    priors = {name: PRIORS[own.compared_as] for name, own in types.items() if own.compared_as}
    has_sites = any(prior.role in ("own", "contact", "place") for prior in priors.values())
    lines = [name for name, prior in priors.items() if prior.name == "address" and kind == "address"]
    unpaired = [name for name in types if name not in priors]

    found: list[Comparison] = []
    for name, own in types.items():
        if own.parts:
            found += _name_parts(name, own, entity)
        elif name == entity.naming_field:
            # With nothing to tell branches apart, a company name's repeats are all that company.
            found.append(Comparison(name, None, PRIORS["title"], repeats_by_chance=kind == "thing" or has_sites))
            found.append(Comparison(name, "words", _words_prior(kind, priors.values())))
        elif own.partner:
            partner = next(other for other in unpaired if fields[other].type == own.partner)
            unpaired.remove(partner)
            found.append(Comparison(name, None, priors[name], joined=(partner,)))
        elif name in lines[:1]:
            found.append(Comparison(name, None, priors[name], joined=tuple(lines[1:])))
        elif name in priors and name not in lines:
            found.append(Comparison(name, None, _in_context(priors[name], entity)))
        if kind == "person" and own.mark == "sex":
            found.append(Comparison(name, "sex", PRIORS["sex"]))
    return found


def _words_prior(kind: str, priors: Iterable[Prior]) -> Prior:
    if kind == "company" and any(prior.name in TIES for prior in priors):
        return PRIORS["company_words"]
    return PRIORS["title_words" if kind == "thing" else "name_words"]


def _name_parts(name: str, field_type: FieldType, entity: Entity) -> Iterator[Comparison]:
    """A part that is also a field adds nothing, as each form is derived from the other."""
    own_fields = next((forms.parts for forms in name_forms(entity) if forms.full == name), [None] * 3)
    for part, own_field in zip(field_type.parts, own_fields, strict=True):
        if own_field not in entity.matched:
            prior = _in_context(PRIORS[part], entity)._replace(kin=f"parts of {name}")
            yield Comparison(name, part, prior._replace(name="first word") if prior.role == "given" else prior)


def _in_context(prior: Prior, entity: Entity) -> Prior:
    """A person's name is a mere detail of a company, and a town is a mere area beside a street."""
    if prior.kin == "name" and entity.resolved_kind != "person":
        return prior._replace(name="contact person", role="detail", kept=PRIORS["text"].kept, bound=None)
    present = {type_of(field).compared_as for field in entity.matched.values()}
    return prior._replace(name="area") if present & FINER_PLACES.get(prior.name, set()) else prior


def keys_of(comparison: Comparison, keys: pa.Table) -> pa.Array | pa.ChunkedArray:
    column = keys[comparison.field]
    if comparison.qualifies:
        # What cleansing took out: a title's sex, or a legal form.
        mark = f"_mark_{comparison.field}"
        return keys[mark] if mark in keys.column_names else pa.nulls(len(keys), pa.string())
    if comparison.joined:
        parts = [_first(keys[name]) for name in (comparison.field, *comparison.joined)]
        if comparison.scale is levels.DISTANCES:
            return pc.binary_join_element_wise(*parts, " ")
        return _or_null(squeeze(whole(pc.binary_join_element_wise(*parts, " ", null_handling="replace"))))
    if comparison.scale is levels.DATES and (loose := f"_loose_{comparison.field}") in keys.column_names:
        return column if pa.types.is_list(column.type) else pc.coalesce(column, keys[loose])
    if comparison.part is None:
        return column
    column = whole(column)
    if pa.types.is_list(column.type):
        return pa.ListArray.from_arrays(column.offsets, _part(column.values, comparison.part))
    return _part(column, comparison.part)


def _or_null(texts: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(texts, ""), None, texts)


def _first(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.list_element(column, 0) if pa.types.is_list(column.type) else column


def _part(texts: pa.Array, part: str) -> pa.Array:
    return _or_null(pc.replace_substring_regex(_given_name_first(texts), NAME, NAME_PARTS[part]))


def _given_name_first(names: pa.Array) -> pa.Array:
    wide = pc.match_substring_regex(names, f"^[{WIDE} ]+$")
    if not pc.any(wide).as_py():
        return names
    turned = pc.replace_substring_regex(pc.replace_substring(names, " ", ""), f"^({WIDE_FAMILY})(.+)$", r"\2 \1")
    return pc.if_else(wide, turned, names)
