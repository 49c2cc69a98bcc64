"""Shops' listings of goods."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import Dice, join, only, phrase

PRODUCT_FIELDS = {"title": "text", "brand": "company_name", "price": "number"}
CLOTHES, DEVICES, GROCERIES = range(3)
GOODS = [
    ["Rain Jacket", "Wool Jumper", "Running Shorts", "Polo Shirt", "Fleece Hoodie", "Linen Trousers"],
    ["Wireless Router", "Laser Printer", "Digital Camera", "Tablet", "Cordless Drill", "Monitor"],
    ["Orange Juice", "Shampoo", "Laundry Liquid", "Maple Syrup", "Hand Soap", "Oat Drink"],
]
COLOURS = ["Black", "White", "Red", "Green", "Blue", "Grey"]
SIZES = ["S", "M", "L", "XL"]
SUFFIXES = ["", "s", "X", " Pro", " Plus", " Mini"]
MILLILITRES = [250, 500, 750, 1000, 1500, 2000]
FILLERS = ["New", "Genuine", "Free Shipping", "Sale", "In Stock"]


def products(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """The variants of one line differ by size and colour, by a model's number or suffix, or by volume."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    total = int(owner.max(initial=0)) + 1
    line, variant = dice.groups(total, [1, 2, 4, 6], [0.4, 0.25, 0.2, 0.15])
    lines = int(line[-1]) + 1
    line, variant = line[owner], variant[owner]

    def per_line(options):
        return random.integers(options, size=lines)[line]

    words = dice.words(60_000)
    maker = dice.skewed(min(lines // 8 + 3, len(words)), lines, 5)[line]
    brand, sort = words.take(maker), maker % len(GOODS)
    goods = pa.array(np.array(GOODS)[sort, per_line(6)])

    colour = pa.array(COLOURS).take((per_line(6) + variant // 3) % len(COLOURS))
    size = pa.array(SIZES).take((per_line(4) + variant % 3) % len(SIZES))
    fit = dice.swap_in(phrase(colour, size), 0.25, join("Size ", size, ", ", colour))

    # The first of a line has no suffix, and from the fourth on the number rises too.
    suffix = pa.array(SUFFIXES).take(np.where(variant % 3, 1 + (per_line(5) + variant % 3) % 5, 0))
    series = dice.pick(["A", "DX", "G", "MK", "RT", "Z"], lines).take(line)
    model = join(series, dice.pick(["", "", "", "-"], count), 10 + per_line(900) + 10 * (variant // 3), suffix)

    millilitres = np.array(MILLILITRES)[(per_line(6) + variant) % len(MILLILITRES)]
    volume = join(millilitres, dice.pick(["ml", " ml"], count))
    volume = pc.if_else((millilitres >= 1000) & dice.chance(0.6, count), join(millilitres / 1000, "L"), volume)

    title = phrase(
        dice.blank(brand, 0.15),
        dice.mistype(phrase(words.take(len(words) - 1 - line % len(words)), goods), 0.08),
        pc.choose(sort, fit, model, volume),
        only(dice.chance(0.1, count), join("- ", dice.pick(FILLERS, count))),
    )
    # Sizes of clothes cost the same. Some shops ask a little more or less.
    price = np.choose(
        sort, [20 + per_line(100), (60 + per_line(600)) * (1 + variant / 8), (3 + per_line(9)) * millilitres / 1000]
    )
    price = np.ceil(price * np.where(dice.chance(0.3, count), random.uniform(0.9, 1.1, count), 1)) - 0.01
    columns = {
        "title": dice.shout(title, 0.1),
        "brand": dice.blank(dice.shout(brand, 0.15), 0.15),
        "price": dice.blank(pa.array(np.char.mod("%.2f", price)), 0.15),
    }
    return dice.labelled(owner, columns)
