"""Fields whose values must belong together, as a street and its postcode do."""

import re
from collections import Counter

import numpy as np

from onefold.arrays import Flags, Ints
from onefold.declaration.entity import Entity
from onefold.declaration.field import Field
from onefold.golden.candidates import are_equal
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

    def fullness(rows: Ints) -> Ints:
        """If no record has the lead, the one with most of the other fields wins."""
        return np.where(lead.is_real(rows), len(fields), np.sum([own.is_real(rows) for own in fields], axis=0))

    winners = keeper.winners(candidates.narrow(candidates.all, fullness))
    street = next((own for kind in _ADDRESS_TYPES[:2] for own in fields if own.field.type == kind), None)
    if street is None:
        return [own.choice(winners) for own in fields]
    rows, choices = _at_one_address(street, fields, winners), []
    for own in fields:
        chosen = keeper.winners(rows, own)
        choices.append(own.choice(chosen))
        # A record that contradicts one value gives no other: its street may be in another town.
        rows = rows[~_contradict(own, rows, chosen)]
    return choices


def _at_one_address(street: Values, fields: list[Values], winners: Ints) -> Ints:
    """The candidates with their winner's street. If it has none, those with the same gaps, which so fill none."""
    rows = street.candidates.all
    leaders = winners[street.candidates.entity]
    have_same_gaps = np.all([own.is_real(rows) == own.is_real(leaders) for own in fields], axis=0)
    have_same_street = street.is_real(rows) & ~_contradict(street, rows, winners)
    return rows[np.where(street.is_real(leaders), have_same_street, have_same_gaps)]


def _contradict(values: Values, rows: Ints, winners: Ints) -> Flags:
    leaders = winners[values.candidates.entity[rows]]
    differs = (rows != leaders) & values.is_real(rows) & values.is_real(leaders)
    differs[differs] = ~are_equal(values.keys(rows[differs]), values.keys(leaders[differs]))
    return differs
