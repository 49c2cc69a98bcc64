"""What scoring knows about a type of field before it has seen any data."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["name", "family", "own", "contact", "place", "detail"]


@dataclass(frozen=True)
class Trait:
    scale: str
    """The name of the scale in `scoring.levels` on which two unequal keys are compared."""
    role: Role
    """Who else has the value. `name`: namesakes. `family`: namesakes and relatives. `own`: nobody, but by chance.
    `contact`: some relatives. `place`: relatives and neighbours. `detail`: anybody."""
    kept: float
    """How often two records of one entity hold the same value, however it is written."""
    strangers: float
    """How many unrelated records are taken to share a value besides those seen to."""
    kin: str | None = None
    """Neighbouring fields of one kin are sometimes filled in the wrong way round."""
