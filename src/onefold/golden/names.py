"""A full name and its parts, which fill each other's gaps and agree in the golden record."""

from dataclasses import replace
from operator import contains

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, run_starts
from onefold.fields.folding import fold
from onefold.fields.person import join_name_parts, split_full_name
from onefold.fields.strings import flags, joined, letters_and_digits, not_ascii
from onefold.golden.candidates import NONE, are_equal, take_or_null
from onefold.golden.keep import Keeper
from onefold.golden.spelling import spelling_scores
from onefold.golden.values import Choice, Values, decoded, replaced
from onefold.keys.names import NameForms

# As in "van den Berg Jr".
_MOST_WORDS = 4


def with_derived_names(forms: NameForms, fields: dict[str, Values]) -> dict[str, Values]:
    """Cleansing derived a key for each form that a record lacks. This gives it the record's own spelling."""
    fields = {name: replace(fields[name], cleansed=decoded(_keys(fields[name]))) for name in forms.fields}
    full, filled = fields[forms.full], {}
    for name in filter(None, forms.parts):
        members = _lacking(fields[name])
        spelt = _as_spelt_in(full.shown.take(members), _keys(fields[name]).take(members))
        filled[name] = _with_values(fields[name], members, spelt)
    members = _lacking(full)
    parts = {name: pc.if_else(_keys(own).is_valid(), own.shown, None).take(members) for name, own in filled.items()}
    return filled | {forms.full: _with_values(full, members, _composed(forms, parts))}


def choose_names(forms: NameForms, keepers: dict[str, Keeper]) -> dict[str, Choice]:
    """The full name follows its parts, unless it has a `keep` or `trust` of its own. Then they follow it."""
    full, parts = keepers[forms.full], {name: keepers[name] for name in forms.parts if name}
    candidates = full.lead.candidates
    if full.lead.field.has_own_choice:
        winners = full.winners(candidates.all)
        chosen, keys = {forms.full: full.lead.choice(winners)}, _keys_of(full.lead, winners)
        for name, part in parts.items():
            rows = part.lead.candidates.all
            if part.lead.field.can_follow(full.lead.field):
                rows = _found_in(keys, part.lead)
            chosen[name] = part.lead.choice(part.winners(rows))
        return chosen
    part_winners = {name: part.winners(part.lead.candidates.all) for name, part in parts.items()}
    chosen = {name: parts[name].lead.choice(winners) for name, winners in part_winners.items()}
    part_keys = {name: _keys_of(parts[name].lead, winners) for name, winners in part_winners.items()}
    return chosen | {forms.full: _following_parts(forms, full, chosen, part_keys)}


def after_corrections(forms: NameForms, chosen: dict[str, Choice], corrected: dict[str, Flags]) -> dict[str, Choice]:
    """A corrected part changes the full name, and a corrected full name its parts."""
    full, names, changed = chosen[forms.full], [name for name in forms.parts if name], {}
    entities = np.flatnonzero(corrected[forms.full] & flags(full.values.is_valid()))
    typed = full.values.take(entities).cast(pa.string())
    for name, keys in zip(forms.parts, split_full_name(fold(typed), typed, ""), strict=True):
        if name:
            is_free, is_found = ~corrected[name][entities], flags(pc.not_equal(keys, ""))
            spelt = pc.if_else(is_found, _as_spelt_in(typed, keys), None).filter(is_free)
            changed[name] = _set(chosen[name], entities[is_free], spelt, full.donors)
    if forms.given and forms.family:
        entities = np.flatnonzero(np.any([corrected[name] for name in names], axis=0) & ~corrected[forms.full])
        donors = np.max([chosen[name].donors for name in names], axis=0)
        composed = _composed(forms, {name: chosen[name].values.take(entities) for name in names})
        changed[forms.full] = _set(full, entities, composed, donors)
    return changed


def _following_parts(forms: NameForms, full: Keeper, parts: dict[str, Choice], keys: dict[str, pa.Array]) -> Choice:
    """A full name that holds the golden given and family name, or else those put together."""
    values, candidates = full.lead, full.lead.candidates
    agrees = values.is_real(candidates.all)
    for name in filter(None, (forms.given, forms.family)):
        wanted = keys[name].take(candidates.entity)
        agrees &= flags(wanted.is_null()) | _hold(_keys(values).take(values.places), wanted)
    winners = full.winners(candidates.narrow(candidates.all, lambda rows: agrees[rows]))
    if not forms.given or not forms.family:
        return values.choice(winners)
    typed = values.choice(winners)
    composed = _composed(forms, {name: pc.if_else(keys[name].is_valid(), parts[name].values, None) for name in parts})
    is_composed = flags(keys[forms.given].is_valid()) & flags(keys[forms.family].is_valid())
    is_composed &= ~are_equal(composed, typed.values)
    # Parts from another record may be spelt better than the full name is.
    is_borrowed = (parts[forms.given].donors != typed.donors) | (parts[forms.family].donors != typed.donors)
    is_composed &= is_borrowed | ~agrees[winners]
    rivals = np.flatnonzero(is_composed & agrees[winners])
    key = values.keys(winners[rivals])
    own, other = (spelling_scores(values.field, texts.take(rivals), key) for texts in (typed.values, composed))
    is_same = are_equal(letters_and_digits(fold(composed.take(rivals))), letters_and_digits(key))
    is_composed[rivals] = is_same & (other > own)
    entities = np.flatnonzero(is_composed)
    return _set(typed, entities, composed.take(entities), parts[forms.family].donors)


def _found_in(full_keys: pa.Array, part: Values) -> Ints:
    """The candidates that are part of their entity's full name. An entity that has none keeps all."""
    entity = part.candidates.entity
    return part.candidates.narrow(
        part.candidates.all, lambda rows: _hold(full_keys.take(entity[rows]), part.keys(rows))
    )


def _hold(wholes: pa.Array, parts: pa.Array) -> Flags:
    """Whether each key holds another as whole words. Beyond ASCII, names may have no spaces."""
    found = flags(wholes.is_valid()) & flags(parts.is_valid())
    wholes, parts = wholes.filter(found), parts.filter(found)
    words = pc.if_else(not_ascii(parts), parts, joined(" ", parts, " "))
    found[found] = list(map(contains, joined(" ", wholes, " ").to_pylist(), words.to_pylist(), strict=True))
    return found


def _as_spelt_in(typed: pa.Array, keys: pa.Array) -> pa.Array:
    """The words of each full name that make this key of a part, or the key with capitals if none do."""
    lists = pc.utf8_split_whitespace(pc.replace_substring(typed.cast(pa.string()).fill_null(""), ",", " "))
    words, owners = lists.flatten(), pc.list_parent_indices(lists).to_numpy()
    plain, wanted = letters_and_digits(fold(words)), letters_and_digits(keys)
    spelt, is_pending = pc.utf8_title(keys), np.ones(len(keys), dtype=bool)
    for count in range(1, _MOST_WORDS + 1):
        starts = np.flatnonzero(
            is_pending[owners] & (owners == np.r_[owners, [NONE] * count][count - 1 :][: len(owners)])
        )
        run = joined(*(plain.take(starts + step) for step in range(count)))
        starts = starts[are_equal(run, wanted.take(owners[starts]))]
        starts = starts[run_starts(owners[starts])]
        found = joined(*(words.take(starts + step) for step in range(count)), separator=" ")
        spelt = replaced(spelt, owners[starts], found)
        is_pending[owners[starts]] = False
    return spelt


def _composed(forms: NameForms, parts: dict[str, pa.Array]) -> pa.Array:
    blank = pa.repeat("", len(next(iter(parts.values()))))
    names = join_name_parts(*(parts[name].cast(pa.string()).fill_null("") if name else blank for name in forms.parts))
    return pc.if_else(pc.equal(names, ""), None, names)


def _keys(values: Values) -> pa.Array:
    assert values.cleansed is not None
    return values.cleansed


def _keys_of(values: Values, winners: Ints) -> pa.Array:
    return take_or_null(_keys(values), values.places[winners])


def _lacking(values: Values) -> Ints:
    """The members that have a key for the field, but no real value."""
    return np.flatnonzero(flags(_keys(values).is_valid()) & (flags(values.shown.is_null()) | values.is_junk))


def _with_values(values: Values, members: Ints, new: pa.Array) -> Values:
    is_junk = values.is_junk.copy()
    is_junk[members] = False
    return replace(values, shown=replaced(values.shown, members, new), is_junk=is_junk)


def _set(choice: Choice, entities: Ints, values: pa.Array, donors: Ints) -> Choice:
    changed = choice.donors.copy()
    changed[entities] = donors[entities]
    return Choice(replaced(choice.values, entities, values), changed)
