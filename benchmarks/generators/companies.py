"""Business sites."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import Dice, join, take

COMPANY_FIELDS = {
    "name": "company_name", "domain": "domain", "phone": "phone",
    "street": "address", "city": "locality", "postcode": "postcode",
}  # fmt: skip
TRADES = (  # noqa: SIM905
    "Logistics Foods Consulting Motors Dental Construction Software Holdings Trading Plumbing Media Energy Bakery "
    "Insurance Electric Farms Labs Printing Textiles Travel Security Marine Furniture Pharmacy Engineering"
).split()
LEGAL_FORMS = ["Inc", "Inc.", "LLC", "Ltd", "Limited", "Corp", "Corporation", "Co.", "GmbH"]


def companies(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """Records of business sites. Branches share a name and a domain, and neighbours share a building."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    sites = int(owner.max(initial=0)) + 1
    firm, _ = dice.groups(sites, [1, 2, 3, 8], [0.88, 0.07, 0.03, 0.02])
    words = dice.words(60_000)
    brand, partner = (words.take(dice.skewed(len(words), sites, 300)) for _ in range(2))
    brand = dice.swap_in(brand, 0.4, join(brand, partner, separator=" & "))
    trade = pa.array(TRADES).take(dice.skewed(len(TRADES), sites, 4))
    domain = join(pc.utf8_lower(pc.replace_substring(join(brand, trade), " & ", "")), ".com").take(firm[owner])

    building = np.where(dice.chance(0.15, sites), random.integers(sites // 20 + 1, size=sites), np.arange(sites))
    moved = dice.chance(0.06, sites)[owner] & dice.chance(0.5, count)
    places = dice.places(2 * sites, sites)
    place = take(places, np.where(moved, sites + owner, building[owner]))

    brand = brand.take(firm[owner])
    name = dice.swap_in(join(brand, trade.take(firm[owner]), separator=" "), 0.08, brand)
    name = dice.mistype(dice.swap_in(name, 0.3, pc.replace_substring(name, "&", "and")), 0.08)
    name = dice.swap_in(name, 0.08, join(name, place["city"], separator=" "))
    name = dice.swap_in(name, 0.6, join(name, dice.pick(LEGAL_FORMS, count), separator=" "))
    columns = {
        "name": dice.shout(name, 0.15),
        "domain": dice.blank(dice.swap_in(dice.swap_in(domain, 0.3, join("www.", domain)), 0.03, "gmail.com"), 0.35),
        "phone": dice.written_phone(dice.swap_in(dice.phones(sites).take(owner), 0.15, dice.phones(count))),
    }
    return dice.labelled(owner, columns | dice.written_place(place))
