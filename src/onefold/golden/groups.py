"""Fields whose values must belong together, as a street and its postcode do."""

import re
from collections import Counter
from functools import partial

import numpy as np

from onefold.arrays import Ints
from onefold.declaration.entity import Entity
from onefold.declaration.field import Field
from onefold.golden.candidates import NONE
from onefold.golden.keep import Keeper
from onefold.golden.values import Choice, Values

# In the order in which they tell one address from another.
_ADDRESS_TYPES = ("address", "postcode", "locality", "latitude", "longitude")
_ADDRESS_WORDS = (
    r"street|address|addr|line|house|number|unit|city|town|locality|suburb|district|county|state|province|region"
    r"|country|zip|postal|post|code|latitude|longitude|lat|long|lon|lng|[\W\d_]"
)
_ANOTHER_PLACE = "birth|born|death|origin"


def field_groups(entity: Entity) -> list[list[str]]:
    """Each declared group, each address, and each other field alone. A group's first field leads it."""
    groups: dict[tuple[str, str], list[str]] = {}
    for name, field in entity.fields.items():
        groups.setdefault(("group", field.group) if field.group else ("field", name), []).append(name)
    for lead, *others in _addresses(entity):
        # A field with a `keep` or `trust` of its own is chosen by that.
        for name in (name for name in others if entity.fields[name].can_follow(entity.fields[lead])):
            groups["field", lead] += groups.pop(("field", name))
    return list(groups.values())


def _addresses(entity: Entity) -> list[list[str]]:
    """Where there are several, fields go together by the rest of their names, as billing_street and billing_zip."""
    fields = {name: field for name, field in entity.fields.items() if _is_address_part(field)}
    names = sorted(fields, key=lambda name: _ADDRESS_TYPES.index(fields[name].type))
    stems = {name: re.sub(_ADDRESS_WORDS, "", name.lower()) for name in names}
    counts = Counter(field.type for field in fields.values())
    # street_1 and street_2 are two lines of one address, but zip_1 and zip_2 are of two.
    if counts["postcode"] > len({stems[name] for name in names if fields[name].type == "postcode"}):
        stems = {name: stem + "".join(re.findall(r"\d", name)[:1]) for name, stem in stems.items()}
    leading = {stems[name] for name in names if fields[name].type == fields[names[0]].type}
    addresses: dict[str, list[str]] = {}
    for name in names:
        is_only = len(leading) == counts[fields[name].type] == 1 and not re.search(_ANOTHER_PLACE, name.lower())
        addresses.setdefault(stems[names[0]] if is_only else stems[name], []).append(name)
    return list(addresses.values())


def _is_address_part(field: Field) -> bool:
    return field.type in _ADDRESS_TYPES and not (field.group or field.references or field.is_pooled)


def choose_group(fields: list[Values], keeper: Keeper) -> list[Choice]:
    lead, candidates = fields[0], fields[0].candidates

    def real_count(rows: Ints) -> Ints:
        return np.sum([own.is_real(rows) for own in fields], axis=0)

    # If no record has the lead, the one with most of the other fields wins.
    rows = candidates.narrow(candidates.all, lambda some: np.where(lead.is_real(some), len(fields), real_count(some)))
    winners = keeper.winners(rows)
    if candidates.width > 1:
        # The winning record may have the same lead beside several columns of another field.
        leaders, spelling = winners[candidates.entity[rows]], lead.codes.spelling
        rows = rows[(candidates.member[rows] == candidates.member[leaders]) & (spelling[rows] == spelling[leaders])]
        winners = candidates.first(candidates.narrow(rows, real_count))
    street = next((own for kind in _ADDRESS_TYPES[:2] for own in fields if own.field.type == kind), None)
    if street is None:
        return [own.choice(winners) for own in fields]
    return _choose_address(fields, _at_one_street(street, fields, winners), keeper)


def _at_one_street(street: Values, fields: list[Values], winners: Ints) -> Ints:
    """The candidates with their winner's street. If it has none, those with the same gaps, which so fill none."""
    rows = street.candidates.all
    leaders = winners[street.candidates.entity]
    have_same_gaps = np.all([own.is_real(rows) == own.is_real(leaders) for own in fields], axis=0)
    codes = _real_codes(street)
    return rows[np.where(street.is_real(leaders), codes == codes[leaders], have_same_gaps)]


def _choose_address(fields: list[Values], rows: Ints, keeper: Keeper) -> list[Choice]:
    """No two records that give values contradict each other, since one street may be in two towns."""
    candidates = fields[0].candidates
    codes = np.stack([_real_codes(own) for own in fields])
    if keeper.lead.field.keep[0] == "most_common":
        for own in codes:
            is_kept = own == NONE
            is_kept[candidates.narrow(rows[~is_kept[rows]], partial(candidates.votes, own), own)] = True
            rows = rows[is_kept[rows]]

    def agreeing(rows: Ints, winners: Ints) -> Ints:
        leaders, agrees = winners[candidates.entity[rows]], np.ones(len(rows), dtype=bool)
        rivals = np.flatnonzero(rows != leaders)
        own, other = codes[:, rows[rivals]], codes[:, leaders[rivals]]
        agrees[rivals] = ((own == other) | (own == NONE) | (other == NONE)).all(axis=0)
        return rows[agrees]

    choices = []
    for values in fields:
        winners = keeper.winners(rows, values)
        choices.append(values.choice(winners))
        rows = agreeing(rows, winners)
    return choices


def _real_codes(values: Values) -> Ints:
    return np.where(values.is_real(values.candidates.all), values.codes.key, NONE)
