"""The golden records of one partition of the entities."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, whole
from onefold.fields.strings import flags
from onefold.golden.candidates import NONE, Candidates, are_equal, take_or_null, value_starts
from onefold.golden.groups import choose_group, field_groups
from onefold.golden.keep import Keeper
from onefold.golden.names import after_corrections, choose_names, with_derived_names
from onefold.golden.values import Choice, Values, replaced
from onefold.keys.columns import as_lists
from onefold.keys.names import NameForms, name_forms
from onefold.plan.schema import Plan

PARENT = "parent_entity_id"
Corrections = Mapping[str, pa.Table]
"""For each field: entity_id, source_name, record_id, value and `PARENT`, with one row for an entity at most."""


def survivors(plan: Plan, corrections: Corrections, members: pa.Table) -> pa.Table:
    """`members` holds whole entities, in the order of their ids, with the columns that `pipeline.survivors` selects."""
    is_first = value_starts(members["entity_id"])
    entity, entity_ids = np.cumsum(is_first, dtype=np.int32) - 1, whole(members["entity_id"]).filter(is_first)
    candidates = Candidates.of_members(members, entity)
    groups, forms = field_groups(plan.entity), _agreeing_names(plan)
    fields: dict[str, Values] = {}
    for group in groups:
        widened = candidates.widened(max(len(plan.fields[name].slots) for name in group))
        fields |= {
            name: Values.of_field(plan.fields[name], plan.entity.fields[name], members, widened) for name in group
        }
    for person in forms:
        fields |= with_derived_names(person, fields)
    if parent := plan.entity.parent:
        fields[parent] = _voting_by_entity(fields[parent], members)
    chosen = _choose(plan, fields, groups, forms)
    donors = members.select(["source_name", "record_id", *([PARENT] if parent else [])])
    donors, donor_entity = _correct(chosen, corrections, forms, donors, entity, entity_ids)

    places, lists = _donor_lists(chosen, donors, donor_entity, candidates)
    columns = {"entity_id": entity_ids}
    for name in plan.fields:
        columns |= {name: chosen[name].values, f"_from_{name}": places[name]}
    if parent:
        found = take_or_null(donors[PARENT], chosen[parent].donors)
        columns[PARENT] = pc.if_else(pc.equal(found, entity_ids), None, found)
    return pa.table(columns | _counts(members, candidates) | {"_donors": lists})


def _agreeing_names(plan: Plan) -> list[NameForms]:
    def is_name(name: str) -> bool:
        return plan.fields[name].kind == "text"

    return [forms for forms in name_forms(plan.entity) if all(map(is_name, forms.fields))]


def _voting_by_entity(parents: Values, members: pa.Table) -> Values:
    """Two sources name one parent by different ids. An id that leads to no other entity is junk."""
    found, own = whole(members[PARENT]), whole(members["entity_id"])
    columns = len(parents.shown) // max(len(members), 1) or 1
    is_junk = flags(found.is_null()) | are_equal(found, own)
    return replace(parents, cleansed=pa.concat_arrays([found] * columns), is_junk=np.tile(is_junk, columns))


def _choose(
    plan: Plan, fields: dict[str, Values], groups: list[list[str]], forms: list[NameForms]
) -> dict[str, Choice]:
    keepers = {name: Keeper(values, list(plan.sources)) for name, values in fields.items()}
    chosen: dict[str, Choice] = {}
    for person in forms:
        if not any(fields[name].field.group or fields[name].field.is_pooled for name in person.fields):
            chosen |= choose_names(person, keepers)
    for group in groups:
        lead, keeper = group[0], keepers[group[0]]
        if len(group) > 1:
            chosen |= zip(group, choose_group([fields[name] for name in group], keeper), strict=True)
        elif fields[lead].field.is_pooled:
            chosen[lead] = keeper.pooled()
        elif lead not in chosen:
            chosen[lead] = fields[lead].choice(keeper.winners(fields[lead].candidates.all))
    return chosen


def _correct(
    chosen: dict[str, Choice],
    corrections: Corrections,
    forms: list[NameForms],
    donors: pa.Table,
    donor_entity: Ints,
    entity_ids: pa.Array,
) -> tuple[pa.Table, Ints]:
    """Changes `chosen`, and gives the donors with a row added for each correction."""
    donors = donors.append_column("is_correction", pa.repeat(False, len(donors)))
    corrected: dict[str, Flags] = {name: np.zeros(len(entity_ids), dtype=bool) for name in chosen}
    for name, table in corrections.items():
        found = pc.index_in(table["entity_id"], entity_ids)
        table, entities = table.filter(found.is_valid()), found.drop_null().to_numpy()
        values, givers = chosen[name]
        givers[entities], corrected[name][entities] = len(donors) + np.arange(len(table)), True
        chosen[name] = Choice(replaced(values, entities, whole(table["value"])), givers)
        added = table.append_column("is_correction", pa.repeat(True, len(table))).select(donors.column_names)
        donors, donor_entity = pa.concat_tables([donors, added.cast(donors.schema)]), np.r_[donor_entity, entities]
    for person in forms:
        is_pooled = any(pa.types.is_list(chosen[name].values.type) for name in person.fields)
        if corrections.keys() & person.fields and not is_pooled:
            chosen |= after_corrections(person, chosen, corrected)
    return donors, donor_entity


def _donor_lists(
    chosen: dict[str, Choice], donors: pa.Table, donor_entity: Ints, candidates: Candidates
) -> tuple[dict[str, pa.Array], pa.Array]:
    """Each entity lists the few records that gave it values, and each field has its donor's place there, from 1."""
    is_used = np.zeros(len(donors) + 1, dtype=bool)
    for choice in chosen.values():
        is_used[choice.donors] = True
    used = np.r_[candidates.member, len(candidates.member) : len(donors)]
    used = used[is_used[used]]
    used = used[np.argsort(donor_entity[used], kind="stable")]
    entity, place = donor_entity[used], np.zeros(len(donors) + 1, dtype=np.int16)
    place[used] = np.arange(len(used)) - np.searchsorted(entity, entity) + 1
    names = ["source_name", "record_id", "is_correction"]
    entries = pa.StructArray.from_arrays([whole(donors[name]).take(used) for name in names], names)
    places = {name: pa.array(place[choice.donors], mask=choice.donors == NONE) for name, choice in chosen.items()}
    return places, as_lists(entity, entries, candidates.entity_count)


def _counts(members: pa.Table, candidates: Candidates) -> dict[str, pa.Array]:
    """An entity's size and quality are the same in each of its members."""
    firsts = candidates.member[candidates.first(candidates.all)]
    sources = np.zeros(candidates.entity_count, dtype=np.int64)
    np.bitwise_or.at(sources, candidates.entity, np.int64(1) << candidates.source)
    return {
        "record_count": members["_group_size"].take(firsts),
        "source_count": pa.array(np.bitwise_count(sources).astype(np.int64)),
        "quality": members["quality"].take(firsts),
    }
