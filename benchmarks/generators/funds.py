"""Families of investment funds."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .companies import COMPANY_FIELDS
from .dice import Dice, join, only, phrase, take

FUND_FIELDS = COMPANY_FIELDS
STRATEGIES = ["Growth", "Credit", "Ventures", "Real Estate", "Infrastructure", "Opportunities", "Income", "Buyout"]
NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]


def funds(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """A manager's funds have one address, phone and domain, and differ by a strategy, a numeral or a letter."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    total = int(owner.max(initial=0)) + 1
    series, position = dice.groups(total, [1, 2, 4, 7, 12], [0.3, 0.25, 0.25, 0.15, 0.05])
    manager, place_in_family = (column[series] for column in dice.groups(total, [1, 2, 3], [0.6, 0.25, 0.15]))
    managers = int(manager[-1]) + 1
    words = dice.words(60_000)
    brand = words.take(manager % len(words))
    strategy = (random.integers(len(STRATEGIES), size=managers)[manager] + place_in_family) % len(STRATEGIES)

    # A series counts I, II, III; or I-A, I-B, II-A; or A, B, C. A lone fund has no mark.
    style = random.choice(3, total, p=[0.65, 0.2, 0.15])[series][owner]
    position, is_lone = position[owner], (np.bincount(series) == 1)[series][owner]
    number = np.where(style == 1, position // 2, position)
    numeral = dice.swap_in(pa.array(NUMERALS).take(number), 0.15, join(number + 1))
    letter = pa.array(list("ABCDEFGHJKLM")).take(np.where(style == 1, position % 2, position))
    mark = pc.choose(style, numeral, join(numeral, dice.pick(["-", "-", " "], count), letter), letter)

    name = phrase(
        dice.mistype(phrase(brand, pa.array(STRATEGIES).take(strategy)).take(owner), 0.08),
        dice.blank(dice.pick(["Fund", "Fund", "Partners"], total).take(manager[owner]), 0.08),
        only(~is_lone, mark),
    )
    name = dice.swap_in(name, 0.7, join(name, dice.pick([" LP", ", L.P.", " L.P.", ", LP"], count)))
    domain = pc.utf8_lower(join(brand, "capital.com")).take(owner)
    columns = {
        "name": dice.shout(name, 0.15),
        "domain": dice.blank(dice.swap_in(domain, 0.3, join("www.", domain)), 0.35),
        "phone": dice.written_phone(dice.phones(managers).take(manager[owner])),
    }
    return dice.labelled(owner, columns | dice.written_place(take(dice.places(managers, total), manager[owner])))
