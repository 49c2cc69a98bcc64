"""An address list."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import ROADS, Dice, join, only, phrase, take

FLAT_FIELDS = {"street": "address", "city": "locality", "postcode": "postcode"}
DIRECTIONS = {"North": "N", "South": "S", "East": "E", "West": "W"}
# How the dwellings at one house number differ.
FLAT_NUMBER, FLAT_LETTER, FLOOR_AND_LETTER, HOUSE_LETTER, DIRECTION = range(5)


def flats(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """Neighbours differ by a house number or letter, a flat's number or letter, or the street's direction."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    dwellings = int(owner.max(initial=0)) + 1
    house, door = dice.groups(dwellings, [1, 2, 4, 8, 24], [0.55, 0.25, 0.12, 0.06, 0.02])
    doors = np.bincount(house)
    houses = len(doors)
    style = np.where(
        doors <= 2,
        random.choice([FLAT_NUMBER, FLAT_LETTER, HOUSE_LETTER, DIRECTION], houses),
        random.choice([FLAT_NUMBER, FLAT_LETTER, FLOOR_AND_LETTER], houses),
    )
    road, plot = dice.groups(houses, [3, 10, 30], [0.4, 0.4, 0.2])
    roads = int(road[-1]) + 1
    number = random.choice([1, 2, 101, 1200], roads)[road] + plot * random.choice([1, 2, 4], roads)[road]
    names, kinds = dice.words(60_000), dice.pick(list(ROADS), roads)

    house, door = house[owner], door[owner]
    road, style, is_shared = road[house], style[house], doors[house] > 1
    letters = pa.array(list("ABCDEFGHIJKLMNOPQRSTUVWX"))
    side = 2 * (road % 2) + door % 2
    direction = dice.swap_in(pa.array(list(DIRECTIONS)).take(side), 0.6, pa.array(list(DIRECTIONS.values())).take(side))
    # Of two houses the first has no letter: 12 and 12A.
    house_letter = pc.if_else((style == HOUSE_LETTER) & (door > 0), dice.pick(["A", "A", "a"], count), "")
    street = phrase(
        join(number[house], house_letter),
        only(is_shared & (style == DIRECTION), direction),
        dice.mistype(names.take(road % len(names)), 0.06),
        dice.blank(kinds.take(road), 0.03),
    )
    street = dice.abbreviate(street, 0.35, ROADS)

    flat = pc.choose(
        np.minimum(style, FLOOR_AND_LETTER),
        join(door + 1),
        letters.take(door),
        join(door // 4 + 1, letters.take(door % 4)),
    )
    before = join(dice.pick(["Flat ", "Flat ", "Apartment "], count), flat, ", ", street)
    after = join(street, dice.pick([" Apt ", ", Apt. ", " #", " Unit ", ", Flat "], count), flat)
    street = pc.if_else(is_shared & (style <= FLOOR_AND_LETTER), dice.swap_in(after, 0.4, before), street)
    place = dice.written_place(take(dice.places(roads, dwellings), road))
    return dice.labelled(owner, place | {"street": dice.shout(street, 0.15)})
