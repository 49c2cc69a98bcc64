"""People in households."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import Dice, join, take
from .names import GivenNames, initial

PEOPLE_FIELDS = {
    "first_name": "given_name", "last_name": "family_name", "born_on": "date", "email": "email",
    "phone": "phone", "street": "address", "city": "locality", "postcode": "postcode",
}  # fmt: skip
MAIL_HOSTS = ["gmail.com", "yahoo.com", "outlook.com", "icloud.com", "aol.com", "proton.me"]


def people(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """Records of people in households, with twins, juniors, namesakes, moves, marriages, slips and junk."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    persons = int(owner.max(initial=0)) + 1
    home, position = dice.groups(persons, [1, 2, 3, 4, 5], [0.3, 0.33, 0.16, 0.14, 0.07])
    homes, head = int(home[-1]) + 1, np.arange(persons) - position

    given_names = GivenNames(dice)
    given = given_names.draw_for_homes(home)
    given = np.where((position == 2) & dice.chance(0.03, persons), given[head], given)

    family_names = dice.words(60_000)
    own_family = dice.skewed(len(family_names), persons, 10)
    family = np.where(dice.chance(0.85, persons), own_family[head], own_family)

    born = random.integers(-30 * 365, 15 * 365, homes)[home]
    born += np.where(position < 2, random.integers(-1500, 1500, persons), random.integers(7300, 12_500, persons))
    born = np.where((position == 3) & dice.chance(0.04, persons), np.roll(born, 1), born)

    def mailboxes():
        first, last = pc.utf8_lower(given_names.names.take(given)), pc.utf8_lower(family_names.take(family))
        first = dice.swap_in(join(first, dice.pick([".", "_", ""], persons)), 0.3, initial(first))
        return join(first, last, random.integers(1, 1000, persons), "@", dice.pick(MAIL_HOSTS, persons))

    email = mailboxes()
    email = pc.if_else(dice.chance(0.05, persons), email.take(head), email)
    email = dice.swap_in(email.take(owner), 0.12, mailboxes().take(owner))

    moved = dice.chance(0.15, persons)[owner] & dice.chance(0.5, count)
    dwelling = home[owner] + homes * moved
    place = take(dice.places(2 * homes, persons), dwelling)
    phone = dice.swap_in(dice.phones(persons).take(owner), 0.4, dice.phones(2 * homes).take(dwelling))

    first = given_names.written(given[owner])
    unmarried = dice.chance(0.06, persons)[owner] & dice.chance(0.5, count)
    maiden = dice.skewed(len(family_names), persons, 10)
    last = dice.mistype(family_names.take(np.where(unmarried, maiden[owner], family[owner])), 0.05)
    swapped = dice.chance(0.015, count)
    first, last = pc.if_else(swapped, last, first), pc.if_else(swapped, first, last)

    slip = random.choice([-365, -30, -10, -1, 1, 10, 30, 365], count) * dice.chance(0.04, count)
    born_on = pa.array((born[owner] + slip).astype("datetime64[D]")).cast(pa.string())
    columns = {
        "first_name": dice.blank(dice.swap_in(first, 0.003, "Unknown"), 0.02),
        "last_name": dice.blank(dice.shout(last, 0.1), 0.01),
        "born_on": dice.blank(dice.swap_in(born_on, 0.01, "1900-01-01"), 0.15),
        "email": dice.blank(dice.swap_in(dice.mistype(email, 0.03), 0.01, "none@none.com"), 0.25),
        "phone": dice.written_phone(phone),
    }
    return dice.labelled(owner, columns | dice.written_place(place))
