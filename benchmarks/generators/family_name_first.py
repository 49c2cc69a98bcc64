"""Households whose sources disagree on the order of a name."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import SOURCES, Dice, only, phrase, take
from .names import GivenNames

FAMILY_NAME_FIRST_FIELDS = {
    "name": "full_name", "born_on": "date", "phone": "phone",
    "street": "address", "city": "locality", "postcode": "postcode",
}  # fmt: skip
MIDDLE_NAMES = ["Van", "Thi", "Duc", "Ngoc", "Minh", "Quang", "Kim", "Huu"]


def family_name_first(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """The first source writes the family name first, with no comma. Relatives share it, and some a middle name too."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    persons = int(owner.max(initial=0)) + 1
    home, position = dice.groups(persons, [1, 2, 3, 4, 5], [0.2, 0.3, 0.2, 0.2, 0.1])
    homes = int(home[-1]) + 1

    given_names, family_names = GivenNames(dice), dice.words(60_000)
    given = given_names.written(given_names.draw_for_homes(home)[owner])
    family = family_names.take(dice.skewed(len(family_names), homes, 3)[home[owner]])
    family = dice.shout(dice.mistype(family, 0.05), 0.1)
    middle = dice.blank(only(dice.chance(0.3, homes), dice.pick(MIDDLE_NAMES, homes)).take(home[owner]), 0.2)
    source = dice.pick(SOURCES, count)
    name = pc.if_else(pc.equal(source, SOURCES[0]), phrase(family, middle, given), phrase(given, middle, family))

    born = random.integers(-30 * 365, 15 * 365, homes)[home]
    born += np.where(position < 2, random.integers(-1500, 1500, persons), random.integers(7300, 12_500, persons))
    slip = random.choice([-365, -30, -1, 1, 30, 365], count) * dice.chance(0.04, count)
    phone = dice.swap_in(dice.phones(persons).take(owner), 0.6, dice.phones(homes).take(home[owner]))
    columns = {
        "name": name,
        "born_on": dice.blank(pa.array((born[owner] + slip).astype("datetime64[D]")).cast(pa.string()), 0.4),
        "phone": dice.written_phone(phone),
    }
    return dice.labelled(owner, columns | dice.written_place(take(dice.places(homes, persons), home[owner])), source)
