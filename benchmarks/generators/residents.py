"""Customers in households, as two systems know them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import Dice, join, phrase, take
from .names import GivenNames
from .people import MAIL_HOSTS


def residents(persons: int, seed: int) -> pa.Table:
    """Records with their true `person`, and the `home` where that person lives now.

    Over half of all homes are flats that share a street address. Some homes were left by one household before another
    came, and some people have left a household that stayed. Their older records have the former address.
    """
    dice = Dice(seed)
    random = dice.random
    home, position = dice.groups(persons, [1, 2, 3, 4], [0.35, 0.35, 0.15, 0.15])
    homes, head = int(home[-1]) + 1, np.arange(persons) - position
    building, door = dice.groups(homes, [1, 2, 4, 12], [0.7, 0.15, 0.1, 0.05])
    is_flat = (np.bincount(building) > 1)[building]
    former_home = np.where(dice.chance(0.1, homes), random.permutation(homes), np.arange(homes))[home]
    former_home = np.where(dice.chance(0.03, persons), random.integers(homes, size=persons), former_home)

    given_names, family_names = GivenNames(dice), dice.words(5000)
    given, family = given_names.draw_for_homes(home), dice.skewed(len(family_names), persons, 10)
    last = family_names.take(np.where(dice.chance(0.8, persons), family[head], family))
    mailbox = join(given_names.names.take(given), ".", last, random.integers(1, 100, persons))
    email = pc.utf8_lower(join(mailbox, "@", dice.pick(MAIL_HOSTS, persons)))
    born_on = pa.array(random.integers(-9000, 12_000, persons).astype("datetime64[D]")).cast(pa.string())

    person = np.repeat(np.arange(persons), random.choice([1, 2, 3], persons, p=[0.4, 0.4, 0.2]))
    count = len(person)
    is_latest = np.diff(person, append=persons) > 0
    lived_in = np.where(is_latest, home[person], former_home[person])
    place = take(dice.places(int(building[-1]) + 1, persons), building[lived_in])
    written = dice.written_place(place)
    flat = join(dice.pick(["Apt ", "#", "Unit "], count), door[lived_in] + 1)
    flat = dice.blank(pc.if_else(is_flat[lived_in], flat, pa.scalar(None, pa.string())), 0.02)
    day = 20_000 + random.integers(300, size=count) - 1000 * ~is_latest
    return pa.table(
        {
            "source": dice.pick(["crm", "shop"], count),
            "id": join(np.arange(count)),
            "first_name": given_names.written(given[person]),
            "last_name": dice.mistype(last.take(person), 0.04),
            "born_on": dice.blank(born_on.take(person), 0.2),
            "email": dice.blank(email.take(person), 0.15),
            **written,
            "street": pc.if_else(written["street"].is_valid(), phrase(written["street"], flat), written["street"]),
            "updated_at": day.astype("datetime64[D]").astype("datetime64[s]"),
            "person": person,
            "home": home[person],
        }
    )
