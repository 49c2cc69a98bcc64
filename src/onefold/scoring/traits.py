"""What scoring knows about each field type before it has seen any data."""

from dataclasses import dataclass
from typing import Literal

from onefold.scoring import levels
from onefold.scoring.grading import Scale

Role = Literal["name", "family", "own", "contact", "place", "detail"]


@dataclass(frozen=True)
class Trait:
    scale: Scale
    role: Role
    """Who else has the value. `name`: namesakes. `family`: namesakes and relatives. `own`: nobody, but by chance.
    `contact`: some relatives. `place`: relatives and neighbours. `detail`: anybody."""
    kept: float
    """How often two records of one entity hold the same value, however it is written."""
    strangers: float
    """How many unrelated records are taken to share a value besides those seen to."""
    kin: str | None = None
    """Neighbouring fields of one kin are sometimes filled in the wrong way round."""


TRAITS: dict[str, Trait] = {
    "given_name": Trait(levels.GIVEN_NAMES, "name", kept=0.995, strangers=3, kin="name"),
    "middle_name": Trait(levels.GIVEN_NAMES, "detail", kept=0.9, strangers=5, kin="name"),
    "family_name": Trait(levels.WORDS, "family", kept=0.95, strangers=1, kin="name"),
    "company_name": Trait(levels.TEXTS, "name", kept=0.97, strangers=0.01),
    "email": Trait(levels.EMAILS, "own", kept=0.8, strangers=0.005, kin="email"),
    "phone": Trait(levels.CODES, "contact", kept=0.8, strangers=0.02, kin="phone"),
    "domain": Trait(levels.CODES, "family", kept=0.9, strangers=0.05),
    "address": Trait(levels.ADDRESSES, "place", kept=0.9, strangers=0.2, kin="address"),
    "locality": Trait(levels.WORDS, "place", kept=0.9, strangers=5, kin="locality"),
    "postcode": Trait(levels.POSTCODES, "place", kept=0.9, strangers=2),
    "date": Trait(levels.DATES, "own", kept=0.995, strangers=1),
    "identifier": Trait(levels.CODES, "own", kept=0.95, strangers=0.005),
    "number": Trait(levels.NUMBERS, "detail", kept=0.85, strangers=5),
    "category": Trait(levels.EXACT, "detail", kept=0.85, strangers=20),
    "text": Trait(levels.TEXTS, "detail", kept=0.8, strangers=0.05),
}

# The id of another entity, such as an employer.
REFERENCE = Trait(levels.EXACT, "detail", kept=0.85, strangers=1)
# The digits in a name or title, which tell a sequel, size or model from its neighbours.
NUMBERS_IN_TEXT = Trait(levels.NUMBER_SETS, "detail", kept=0.95, strangers=30)
