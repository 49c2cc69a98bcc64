"""`onefold show`: the view of an entity as lines of text, or as JSON."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from onefold.results.entity import EntityView, Link
from onefold.results.evidence import rounded
from onefold.results.glossary import IGNORED
from onefold.results.values import RecordValues


def as_lines(view: EntityView) -> Iterator[str]:
    """A value's control characters are escaped, so that data cannot drive the terminal."""
    for line in _lines(view):
        yield "".join(each if each.isprintable() else repr(each)[1:-1] for each in line.rstrip())


def _lines(view: EntityView) -> Iterator[str]:
    if view.note:
        yield view.note
    if view.quality is not None:
        size = f"{view.record_count:,} record{'s' * (view.record_count != 1)}"
        yield f"{view.title}: entity {view.entity_id}, {size}, quality {rounded(view.quality)}"
        yield from ("", "Golden record", *_golden(view), "", "Members")
        for member in view.members:
            yield from _member(member)
        if more := view.record_count - len(view.members):
            yield f"  and {more:,} more, which --json lists with their links"
    if view.links:
        yield from ("", "Links")
        for link in view.links:
            yield from _link(link)
    if view.history:
        yield from ("", "History")
    for change in view.history:
        phrase = " ".join(filter(None, change.predicate(view.entity_id)))
        yield f"  run {change.run_number}, {change.built_at:%Y-%m-%d}: {change.subject} {phrase}"


def _golden(view: EntityView) -> Iterator[str]:
    rows = [(each.field, each.shown.text or "-", each.record, each.is_correction) for each in view.golden]
    rows += [(name, entity_id or "-", None, False) for name, entity_id in view.parents.items()]
    names, texts = max(len(row[0]) for row in rows), min(max(len(row[1]) for row in rows), 48)
    for name, text, record, is_correction in rows:
        origin = f"{'corrected, for' if is_correction else 'from'} {record}" if record else ""
        yield f"  {name:{names}}  {text:{texts}}  {origin}"


def _member(member: RecordValues) -> Iterator[str]:
    values = (f"{name} {' / '.join(map(repr, texts))}" for name, texts in member.typed.items() if texts)
    yield f"  {member.name}: {', '.join(values) or 'no values'}"
    yield from (f"    Its {name} {IGNORED.get(reason, reason)}." for name, reason in member.ignored.items())


def _link(link: Link) -> Iterator[str]:
    yield f"  {link.left.name} and {link.right.name}. {link.words}"
    for each in link.fields:
        one, other = (record.compared(each.field) for record in (link.left, link.right))
        values = repr(one) if one == other else f"{one!r} and {other!r}"
        yield f"    {each.field}: {each.words}{f' ({each.weight.signed} bits)' if each.weight else ''}, {values}"
    if weights := link.weights:
        terms = (weights.prior, weights.rival, weights.total)
        yield f"    {'; '.join(f'{term.label} {term.signed}' for term in terms)} bits"


def as_json(view: EntityView) -> dict[str, Any]:
    return {
        "entity_id": view.entity_id,
        "is_live": bool(view.record_count),
        "note": view.note,
        "record_count": view.record_count,
        "quality": view.quality,
        **view.parents,
        "golden": {each.field: _plain(each.value) for each in view.golden},
        "field_sources": {
            each.field: {"record": each.record, "is_correction": each.is_correction}
            for each in view.golden
            if each.record
        },
        "members": [
            {
                "source_name": each.source_name,
                "record_id": each.record_id,
                "values": each.typed,
                "ignored": each.ignored,
            }
            for each in view.members
        ],
        "links": [_link_as_json(link) for link in view.links],
        "history": [asdict(change) | {"built_at": change.built_at.isoformat()} for change in view.history],
    }


def _link_as_json(link: Link) -> dict[str, Any]:
    weights = link.weights
    return {
        "left": link.left.name,
        "right": link.right.name,
        "reason": link.reason,
        "score": link.score,
        "is_accepted": not link.refused_because,
        "refused_because": link.refused_because,
        "words": link.words,
        "fields": {
            each.field: {"level": each.level, "words": each.words, "bits": each.weight.bits if each.weight else None}
            for each in link.fields
        },
        "prior_bits": weights.prior.bits if weights else None,
        "rival_bits": weights.rival.bits if weights else None,
    }


def _plain(value: Any) -> Any:
    """Dates, decimals and whatever else JSON lacks become text."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    is_native = math.isfinite(value) if isinstance(value, float) else isinstance(value, str | int | None)
    return value if is_native else str(value)
