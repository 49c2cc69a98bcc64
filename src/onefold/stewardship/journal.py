"""Which rows of a seed were decided together, and which they replaced. The seed alone counts in a build."""

import hashlib
import secrets
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from onefold.errors import OnefoldError
from onefold.stewardship.sheet import Cells


class Entry(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    made_at: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    picked: list[str] = []
    """The records that were split off. Other decisions have none."""
    added: list[Cells]
    needed: list[Cells] = []
    """Rows that it would have added, had they not been there."""
    removed: list[tuple[Cells, dict[str, str]]] = []
    """With their further columns."""


class Decision(NamedTuple):
    id: str
    rows: list[Cells]
    """Those in the seed."""
    lost: list[Cells]
    """Those that have left it by other means than the app, as when an editor saves an older copy."""
    entry: Entry | None
    """None for a row that the app did not write."""


def parse(content: bytes, file_name: str) -> list[Entry]:
    try:
        return [Entry.model_validate_json(line) for line in content.splitlines() if line.strip()]
    except ValidationError:
        raise OnefoldError(f"{file_name} is damaged. Restore it or delete it: the seed holds the decisions.") from None


def serialise(entries: Iterable[Entry]) -> bytes:
    return "".join(f"{entry.model_dump_json()}\n" for entry in entries).encode()


def decisions_in(rows: Collection[Cells], entries: list[Entry]) -> list[Decision]:
    """Newest first. An entry is left out while later ones have replaced all of its rows."""
    found, later = [], set[Cells]()
    for entry in reversed(entries):
        if own := [row for row in entry.added if row not in later]:
            found.append(Decision(entry.id, [r for r in own if r in rows], [r for r in own if r not in rows], entry))
        later.update(entry.added, (row for row, _ in entry.removed))
    written = {row for decision in found for row in decision.rows}
    return found + [Decision(id_of(row), [row], [], None) for row in reversed(list(rows)) if row not in written]


def id_of(row: Cells) -> str:
    return hashlib.sha256(repr(row).encode()).hexdigest()[:16]
