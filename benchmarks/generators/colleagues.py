"""People at work."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import Dice, join, only, phrase, take
from .names import GivenNames, initial

COLLEAGUE_FIELDS = {
    "name": "full_name", "email": "email", "phone": "phone",
    "street": "address", "city": "locality", "postcode": "postcode",
}  # fmt: skip


def colleagues(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """Colleagues share an address and a switchboard. Their direct lines run in sequence, and mailboxes repeat names."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    persons = int(owner.max(initial=0)) + 1
    office, desk = dice.groups(persons, [1, 4, 12, 40, 120], [0.3, 0.3, 0.25, 0.11, 0.04])
    offices = int(office[-1]) + 1

    given_names, family_names = GivenNames(dice), dice.words(60_000)
    given = given_names.draw(persons)
    family = family_names.take(dice.skewed(len(family_names), persons, 10))
    middle = only(dice.chance(0.4, persons), initial(given_names.names.take(given_names.draw(persons))))

    first, last = pc.utf8_lower(given_names.names.take(given)), pc.utf8_lower(family)
    styles = [join(first, ".", last), join(initial(first), last), join(first, initial(last)), first]
    mailbox = pc.choose(random.choice(len(styles), offices, p=[0.5, 0.3, 0.1, 0.1])[office], *styles)
    host = pc.utf8_lower(family_names.take(random.permutation(max(offices, len(family_names))) % len(family_names)))
    domain = join(host[:offices], dice.pick([".com", "group.com", ".io", ".org"], offices)).take(office)
    # A newcomer whose mailbox is taken gets a number.
    is_first = np.zeros(persons, dtype=bool)
    is_first[np.unique(join(mailbox, domain).dictionary_encode().indices.to_numpy(), return_index=True)[1]] = True
    email = join(pc.if_else(is_first, mailbox, join(mailbox, desk)), "@", domain).take(owner)
    email = dice.swap_in(email, 0.03, join("info@", domain.take(owner)))

    switchboard = (dice.phones(offices).cast(pa.int64()).to_numpy() // 1000 * 1000)[office]
    phone = dice.swap_in(join(switchboard + 101 + desk).take(owner), 0.45, join(switchboard).take(owner))
    phone = dice.swap_in(phone, 0.1, dice.phones(persons).take(owner))

    name = phrase(
        given_names.written(given[owner]), dice.blank(middle.take(owner), 0.5), dice.mistype(family.take(owner), 0.05)
    )
    columns = {
        "name": dice.blank(dice.shout(name, 0.1), 0.01),
        "email": dice.blank(dice.mistype(email, 0.03), 0.25),
        "phone": dice.written_phone(phone),
    }
    return dice.labelled(owner, columns | dice.written_place(take(dice.places(offices, persons), office[owner])))
