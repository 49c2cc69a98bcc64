"""What a scoring model was learned from, so that a later build can tell whether it is out of date."""

import hashlib
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa

from onefold import __version__
from onefold.arrays import Ints
from onefold.engines import Frame
from onefold.pipeline.inputs import read_overrides
from onefold.plan.schema import Plan
from onefold.scoring import MODEL_SCHEMA

TOPIC = "learned_from"
MOST_CHANGED = 0.2
# The lowest digests are a random sample that two builds draw alike. This many give a share to about 1 point.
SAMPLE_SIZE = 2000
# The parts of a declaration that act only after matching. A change to any other part has the model learned again.
NOT_LEARNED_FROM: dict[str, Any] = {
    "fields": {"__all__": {"description", "meta", "keep", "group", "trust", "output"}},
    "sources": {"__all__": {"allow_empty"}},
    **dict.fromkeys(("corrections", "erasures", "labels", "max_change"), True),
}


class Provenance(NamedTuple):
    """Each part is a hash, or hashes, as text."""

    version: str
    declaration: str
    decisions: str
    records: str

    @classmethod
    def of_build(cls, plan: Plan, keys: Frame, overrides: Frame | None) -> Self:
        decided = {tuple(row.values()) for row in read_overrides(overrides, plan.entity).to_pylist()}
        sample = keys.query(f"select _digest from frame order by _digest asc limit {SAMPLE_SIZE}")[0].to_numpy()
        declaration = plan.entity.model_dump_json(exclude=NOT_LEARNED_FROM, exclude_defaults=True)
        return cls(__version__, _hash(declaration), _hash(repr(sorted(decided))), sample.astype(">i8").tobytes().hex())

    @classmethod
    def of_model(cls, model: pa.Table) -> Self:
        parts = {row["subject"]: row["detail"] for row in model.to_pylist() if row["topic"] == TOPIC}
        return cls(*(parts.get(name) or "" for name in cls._fields))

    def rows(self) -> pa.Table:
        parts = self._asdict().items()
        return pa.Table.from_pylist(
            [{"topic": TOPIC, "subject": name, "detail": text} for name, text in parts], MODEL_SCHEMA
        )

    def change_since(self, earlier: Provenance) -> str | None:
        """Why a model of the `earlier` provenance must be learned again, if it must."""
        causes = {"version": "onefold has", "declaration": "the declaration has", "decisions": "the overrides have"}
        for part, cause in causes.items():
            if getattr(self, part) != getattr(earlier, part):
                return f"{cause} changed"
        samples = (np.frombuffer(bytes.fromhex(own.records), ">i8") for own in (earlier, self))
        return "a fifth of the records have changed" if changed_share(*samples) >= MOST_CHANGED else None


def changed_share(before: Ints, now: Ints) -> float:
    """The records that were edited, or else added or deleted, as a share of those before. Both samples are sorted."""
    bound = min([sample[-1] for sample in (before, now) if len(sample) == SAMPLE_SIZE], default=np.inf)
    before, now = before[before <= bound], now[now <= bound]
    return (max(len(before), len(now)) - len(np.intersect1d(before, now))) / max(len(before), 1)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
