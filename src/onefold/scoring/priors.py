"""The classes that a pair of records can be in, and what each is expected to look like.

In every class, each aspect of the second record is either taken over from the first, at some level of resemblance, or
drawn afresh. The last level, different, stands for a fresh draw, which may still agree by chance.
"""

from typing import NamedTuple

import numpy as np

from onefold.arrays import Floats
from onefold.scoring import levels
from onefold.scoring.aspects import Aspect

CLASSES = ("same", "moved", "associate", "namesake", "variant")
MATCHING = 2
"""The first two classes are one entity."""


class Belief(NamedTuple):
    kept: float
    """How often the value is taken over."""
    fixed: bool = False
    """Learning may not change it. This is what keeps a class from drifting into another's place."""
    varied: bool = False
    """What is taken over is akin to the value, and not a copy."""


NEVER = Belief(0.0, fixed=True)
SELDOM = Belief(0.01, fixed=True)


def present_classes(subject: str, aspects: list[Aspect]) -> list[bool]:
    """A class exists only if some field can tell it from `same`."""
    roles = {aspect.trait.role for aspect in aspects}
    beyond_name = [aspect for aspect in aspects if not aspect.is_title]
    if subject == "person":
        moved = {"place", "own"} <= roles
        associate = bool(roles & {"name", "own"} and roles & {"family", "contact", "place"})
        namesake = bool(roles & {"name", "family"} and roles & {"own", "contact", "place"})
        return [True, moved, associate, namesake, False]
    namesake = bool(roles & {"own", "contact", "place"}) if subject == "company" else bool(beyond_name)
    return [True, False, bool(beyond_name), namesake, True]


def belief(kind: str, subject: str, aspect: Aspect) -> Belief:
    role, is_text = aspect.trait.role, aspect.trait.scale is levels.TEXTS
    if kind == "same" or (kind == "moved" and role != "place"):
        return Belief(0.4 if kind == "moved" and role == "contact" else aspect.trait.kept)
    if kind == "moved":
        return NEVER
    if kind == "variant":
        if aspect.is_title:
            return Belief(0.99 if is_text else 0.4, varied=True)
        return SELDOM if role == "own" else Belief(0.3, varied=is_text)
    if kind == "namesake":
        if role in ("name", "family") or aspect.is_title:
            return Belief(aspect.trait.kept if role != "family" or subject == "person" else 0.8)
        if role == "detail" and subject != "thing":
            return Belief(0.3)
        return Belief(0.05, fixed=True) if role == "contact" and subject == "company" else NEVER
    if aspect.is_title:
        return NEVER
    if role in ("name", "own") and (subject == "person" or role == "own"):
        return Belief(0.05, fixed=True) if aspect.trait.scale is levels.EMAILS else SELDOM
    if subject == "company" and role in ("contact", "family"):
        return Belief(0.05, fixed=True)
    return Belief({"place": 0.9, "family": 0.8}.get(role, 0.4))


def expected_levels(aspect: Aspect, held: Belief) -> Floats:
    """The share of each level, from missing (always zero) to different."""
    scale = aspect.trait.scale
    if held.varied:
        taken = np.array([0.001 if scale is levels.TEXTS else 0.3, 0, *(level.in_variants for level in scale.levels)])
    else:
        taken = np.array([1, 0.01 * bool(aspect.trait.kin), *(level.in_copies for level in scale.levels)])
    return np.r_[0, held.kept * taken / taken.sum(), 1 - held.kept]


def expected_chance(aspect: Aspect) -> Floats:
    """The chance of each level between unrelated records. That of `same` comes from the values' counts."""
    return np.array([0, 0, 0, *(level.by_chance for level in aspect.trait.scale.levels), 1.0])
