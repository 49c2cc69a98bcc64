"""A frozen model of format 1, carried over to the present comparisons, levels and classes.

What it learned is laid over the priors by name. So whatever is new keeps its prior, and whatever is gone drops out.
"""

import pyarrow as pa

from onefold.declaration.entity import Entity
from onefold.declaration.kind import inferred_kind
from onefold.scoring.priors import CLASSES
from onefold.scoring.start import prior_model
from onefold.scoring.table import MODEL_SCHEMA, Row, from_table, to_table
from onefold.scoring.totals import Totals


def former_kind(entity: Entity) -> str:
    """What format 1 called the entity's kind. It took every company for a site, and a bare address for a person."""
    own_types = {name: field.type for name, field in entity.matched.items() if not field.references}
    if entity.resolved_kind == inferred_kind(own_types) == "address":
        return "person"
    return "company" if entity.resolved_kind == "site" else entity.resolved_kind


def migrated(stored: pa.Table, totals: Totals) -> pa.Table:
    """`stored` was learned for the entity's fields. Both it and the result have the columns of `MODEL_SCHEMA`."""
    entity = totals.entity
    old, prior = stored.to_pylist(), to_table(prior_model(totals), entity).to_pylist()
    old_rates, prior_rates = _about("sources", old), _about("sources", prior)[0]
    # A class with no rate met no pairs, so it learned nothing. That covers a person's `variant`, which meant a product.
    learned = [name for name in CLASSES if prior_rates[name] and any(row[name] for row in old_rates)]

    if entity.resolved_kind != "person":
        # These two classes of companies and things are no longer what they were.
        learned = [name for name in learned if name not in ("associate", "neighbour")]

    rows = [row | {name: prior_rates[name] for name in CLASSES if name not in learned} for row in old_rates]
    for comparison in dict.fromkeys(row["subject"] for row in _about("level", prior)):
        rows += _levels(_about("level", prior, comparison), _about("level", old, comparison), learned)
    rows += _about("follows", old) + _about("blocking", old)
    # Reading it drops the rows that name a comparison that is gone, and writing it works out the weights anew.
    return to_table(from_table(pa.Table.from_pylist(rows, MODEL_SCHEMA), entity), entity)


def _about(topic: str, rows: list[Row], subject: str | None = None) -> list[Row]:
    return [row for row in rows if row["topic"] == topic and subject in (None, row["subject"])]


def _levels(prior: list[Row], old: list[Row], learned: list[str]) -> list[Row]:
    """Of one comparison. In each class, the stored levels share in their old proportions what the new ones leave."""
    by_level = {row["detail"]: row for row in old}
    rows = [dict(row) for row in prior]
    kept = [(row, by_level[row["detail"]]) for row in rows if row["detail"] in by_level]
    for row, before in kept:
        row["chance"] = before["chance"]

    sources = {name: name for name in learned}
    # Where a move makes no difference to a field, learning gives both match classes one m.
    if all(row["same"] == row["moved"] for row in prior):
        sources.setdefault("moved", "same")
    for name, source in sources.items():
        room, total = sum(row[name] for row, _ in kept), sum(before[source] for _, before in kept)
        for row, before in kept if total else []:
            row[name] = before[source] * room / total
    return rows
