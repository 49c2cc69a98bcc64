"""The classes that a pair of records can be in, and what each is expected to look like.

In every class, each aspect of the second record is either taken over from the first, at some level of resemblance, or
drawn afresh. The last level, different, stands for a fresh draw, which may still agree by chance.
"""

from typing import NamedTuple

import numpy as np

from onefold.arrays import Floats
from onefold.scoring import levels
from onefold.scoring.aspects import Aspect

CLASSES = ("same", "moved", "associate", "neighbour", "namesake", "variant")
MATCHING = 2
"""The first two classes are one entity."""


class Belief(NamedTuple):
    """How often a class takes a value over."""

    copied: float
    """As a copy: the same value, perhaps miswritten."""
    varied: float = 0.0
    """As something akin to it, such as the next serial number or another title in a series."""
    fixed: bool = False
    """Learning may not change `copied`. This is what keeps a class from drifting into the place of `same`."""


NEVER = Belief(0.0, fixed=True)


def expected_rates(subject: str, aspects: list[Aspect]) -> Floats:
    """How many records of each class a record has. A class exists only if some field can tell it from `same`."""
    roles = {aspect.trait.role for aspect in aspects}
    beyond_title = [aspect for aspect in aspects if not aspect.is_title]
    has_streets = any(aspect.scale is levels.ADDRESSES for aspect in aspects)
    namesake = any(belief("namesake", subject, aspect).fixed for aspect in beyond_title)
    if subject == "person":
        moved = {"place", "own"} <= roles
        associate = bool(roles & {"name", "own"} and roles & {"family", "contact", "place"})
        namesake &= bool(roles & {"name", "family"})
    else:
        moved, associate = False, bool(beyond_title)
    return np.array(
        [
            1,
            0.1 * moved,
            2 * associate,
            has_streets or (associate and "place" in roles),
            0.1 * namesake,
            subject != "person",
        ]
    )


def belief(kind: str, subject: str, aspect: Aspect) -> Belief:
    role, scale = aspect.trait.role, aspect.scale
    if kind == "moved" and role in ("place", "contact"):
        return NEVER if role == "place" else Belief(0.4)
    if kind in CLASSES[:MATCHING]:
        return Belief(aspect.trait.kept)
    if kind == "neighbour":
        if role == "place":
            # Of an address in several fields, neighbours share some. Of a whole one, they have another number.
            return Belief(0.0, 0.5, fixed=True) if scale is levels.ADDRESSES and aspect.is_alone else Belief(0.5, 0.3)
        return Belief(0.1) if role == "detail" and not aspect.is_title else NEVER
    if aspect.is_title:
        varied = Belief(0.0, 0.99, fixed=True) if scale is levels.TEXTS else Belief(0.1, 0.3)
        return {
            "associate": Belief(0.0, 0.3, fixed=True),
            "namesake": Belief(aspect.trait.kept, fixed=True),
            "variant": varied,
        }[kind]
    # Serial numbers and addresses are handed out in runs, so near agreement is common where agreement is not.
    in_runs = 0.05 if scale in (levels.CODES, levels.EMAILS) else 0.0
    if role == "contact" and subject == "company":
        return Belief(0.05, in_runs, fixed=True)
    if kind == "namesake":
        if role in ("name", "family") and subject != "thing":
            return Belief(aspect.trait.kept)
        if scale is levels.TEXTS and subject == "thing":
            return Belief(0.0, 0.3, fixed=True)
        return Belief(0.3) if role == "detail" else Belief(0.0, in_runs, fixed=True)
    if role == "own" or (role, subject) in (("name", "person"), ("family", "company")):
        return Belief(0.05 if scale is levels.EMAILS else 0.015, in_runs, fixed=True)
    if kind == "variant":
        return Belief(0.3, 0.3 if scale is levels.TEXTS else 0.05)
    return Belief({"place": 0.9, "family": 0.8}.get(role, 0.4))


def expected_levels(aspect: Aspect, held: Belief) -> Floats:
    """The share of each level, from missing (always zero) to different."""
    grades = aspect.scale.levels
    copies = np.array([0, 1, 0.01 * bool(aspect.trait.kin), *(level.in_copies for level in grades)])
    variants = np.array([0, 0, 0, *(level.in_variants for level in grades)])
    taken = held.copied * copies / copies.sum() + held.varied * variants / max(variants.sum(), 1e-9)
    return np.r_[taken, 1 - taken.sum()]


def expected_chance(aspect: Aspect) -> Floats:
    """The chance of each level between unrelated records. That of `same` comes from the values' counts."""
    return np.array([0, 0, 0, *(level.by_chance for level in aspect.scale.levels), 1.0])
