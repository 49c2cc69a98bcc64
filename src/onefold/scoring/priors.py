"""The table in priors.yml, as typed values."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

CLASSES = ("same", "moved", "associate", "neighbour", "namesake", "variant")
MATCHING = 2
"""The first two classes are one entity."""


class Prior(NamedTuple):
    name: str
    scale: str
    role: str
    kept: float
    strangers: float
    bound: float | None = None
    loose: bool = False
    kin: str | None = None


class Level(NamedTuple):
    name: str
    copies: float
    variants: float
    u: float
    bound: float | None = None
    firm: bool = False
    against: str | None = None
    close: bool = False
    most: float = 1.0


class Belief(NamedTuple):
    """How often, in a class, the second record has a copy or a variant of the first one's value."""

    copied: float
    varied: float = 0.0
    pinned: bool = False
    fixed: bool = False


_TABLE = yaml.load((Path(__file__).parent / "priors.yml").read_text("utf-8"), yaml.CSafeLoader)
PRIORS = {name: Prior(name, **row) for name, row in _TABLE["comparisons"].items()}
LEVELS = {scale: tuple(Level(name, **row) for name, row in rows.items()) for scale, rows in _TABLE["levels"].items()}


def expected_rate(kind: str, pair_class: str, roles: set[str]) -> float:
    """How many records of the class a record has. A class exists only if some comparison can tell it from `same`."""
    row = _class_row(kind, pair_class)
    return row["rate"] * all(roles.intersection(needed) for needed in row["needs"])


def least_matched(kind: str) -> int:
    return _class_row(kind, "same")["least"]


def belief(kind: str, pair_class: str, prior: Prior) -> Belief:
    row = _class_row(kind, pair_class)
    otherwise: dict[str, Any] = {"copied": "kept"} if "otherwise" in row else {"copied": 0.0, "fixed": True}
    found = Belief(**row.get(prior.name, row.get(prior.role, otherwise)))
    found = found._replace(fixed=found.fixed or "fixed" in row)
    return found._replace(copied=prior.kept) if isinstance(found.copied, str) else found


def class_phrase(kind: str, pair_class: str) -> str:
    """What two records of a near-miss class are, in plain words."""
    return _class_row(kind, pair_class).get("called", pair_class)


def _class_row(kind: str, pair_class: str) -> dict[str, Any]:
    return _TABLE["classes"][kind].get(pair_class, {"rate": 0, "needs": []})
