"""Values and evidence as lines of text."""

from collections.abc import Iterator
from typing import Any

from onefold.results.evidence import weights_of
from onefold.results.reader import Record, Results, Row, as_list


def quoted(value: Any) -> str:
    return " / ".join(repr(str(each)) for each in as_list(value)) or "nothing"


def evidence_lines(results: Results, link: Row, left: Record, right: Record) -> Iterator[str]:
    """A line for each field that the link compared. A scored link also gets its prior, rival and total."""
    one, other = _values(results, left), _values(results, right)
    weights = weights_of(link, results.entity.matched)
    for name in results.entity.matched:
        if level := link.get(f"{name}_evidence"):
            bits = f" ({weights.fields[name].signed} bits)" if weights else ""
            yield f"    {name}: {level}{bits}, {one[name]} and {other[name]}"
        elif weights and name in results.idle_fields:
            yield f"    {name}: left out, since it says nothing about identity"
    if weights:
        yield from (f"    {term.label} ({term.signed} bits)" for term in (weights.prior, weights.rival))
        yield f"    {weights.total.label} {weights.total.signed} bits, which is a score of {link['score']:.3f}"


def _values(results: Results, record: Record) -> dict[str, str]:
    """Each field's values as typed. A name that was derived from another field has only its match key."""
    staged, (keys,) = results.staged(record), results.keys([record]).to_pylist()
    return {
        name: quoted(as_list([staged.get(column) for column in field.slots]) or keys.get(name))
        for name, field in results.plan.fields.items()
    }
