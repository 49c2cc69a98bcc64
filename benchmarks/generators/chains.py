"""Branches of brands."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .companies import COMPANY_FIELDS, LEGAL_FORMS
from .dice import Dice, join, only, phrase, take

CHAIN_FIELDS = COMPANY_FIELDS
SHOPS = ["Pharmacy", "Coffee", "Bank", "Market", "Opticians", "Fitness", "Pizza", "Hardware", "Cleaners", "Books"]


def chains(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """Most sites are branches, with their brand's name and domain. Many share a town, and some a street."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    sites = int(owner.max(initial=0)) + 1
    firm, branch = dice.groups(sites, [1, 3, 10, 40, 150], [0.72, 0.16, 0.08, 0.03, 0.01])
    words = dice.words(60_000)
    brand, shop = words.take(firm % len(words)), dice.pick(SHOPS, sites).take(firm)
    domain = pc.utf8_lower(join(brand, shop, ".com")).take(owner)

    # An odd branch may open in the town of the one before it, or further down its street.
    places, site = dice.places(sites, 20 * sites), np.arange(sites)
    closeness = np.where(branch % 2, random.choice(3, sites, p=[0.5, 0.35, 0.15]), 0)
    in_town, on_street = site - (closeness > 0), site - (closeness > 1)
    number = pc.replace_substring_regex(places["street"], " .*", "").cast(pa.int64()).to_numpy()
    number = number[on_street] + (closeness > 1) * random.integers(20, 400, sites)
    road = pc.replace_substring_regex(places["street"], r"^\d+ ", "").take(on_street)
    place = {
        "street": phrase(number, road),
        "city": places["city"].take(in_town),
        "postcode": places["postcode"].take(np.where(dice.chance(0.5, sites), in_town, on_street)),
    }

    name = phrase(dice.mistype(brand.take(owner), 0.06), dice.blank(shop.take(owner), 0.08))
    locality = dice.swap_in(place["city"], 0.5, road).take(owner)
    name = dice.swap_in(name, 0.2, phrase(name, locality))
    name = phrase(name, only(dice.chance(0.15, count), dice.pick(LEGAL_FORMS, count)))
    phone = dice.swap_in(dice.phones(sites).take(owner), 0.1, dice.phones(sites).take(firm[owner]))
    columns = {
        "name": dice.shout(name, 0.15),
        "domain": dice.blank(dice.swap_in(domain, 0.3, join("www.", domain)), 0.35),
        "phone": dice.written_phone(phone),
    }
    return dice.labelled(owner, columns | dice.written_place(take(place, owner)))
