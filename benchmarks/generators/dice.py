"""What all generators draw from: words, places, phones, and the ways they are miswritten."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SOURCES = ["billing", "crm", "web"]
ONSETS = "b br c ch d dr f g gr h j k l m n p r s sh st t th v w z".split()  # noqa: SIM905
RIMES = "a al an ar e el en er i il in o ol on or u ur ay ow".split()  # noqa: SIM905
ENDINGS = "son ton ley man er ez ford ski well ing berg o a s by ham wood ini ov ett".split()  # noqa: SIM905
ROADS = {"Street": "St", "Road": "Rd", "Avenue": "Ave", "Lane": "Ln", "Drive": "Dr", "Court": "Ct"}
AREA_CODES = [202, 206, 212, 213, 214, 303, 305, 312, 313, 404, 415, 503, 512, 602, 612, 617, 702, 713, 718, 801]


def join(*parts, separator=""):
    """Text columns, integer arrays and constants, side by side."""
    columns = [pa.array(part).cast(pa.string()) if isinstance(part, np.ndarray) else part for part in parts]
    return pc.binary_join_element_wise(*columns, separator)


def phrase(*parts):
    """The parts that are not null, with spaces between."""
    spaced = [pc.fill_null(join(part, " "), "") for part in parts]
    return pc.utf8_rtrim(join(*spaced), " ")


def only(chosen, values):
    """Null where not `chosen`."""
    return pc.if_else(chosen, values, pa.scalar(None, pa.string()))


def take(columns, rows):
    return {name: column.take(rows) for name, column in columns.items()}


class Dice:
    """Random columns, and the slips that people make in them."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)

    def chance(self, share, count):
        return self.random.random(count) < share

    def pick(self, options, count):
        return pa.array(options).take(self.random.integers(len(options), size=count))

    def skewed(self, options, count, flatness):
        """Positions below `options`, with Zipf's long tail. More `flatness` makes the commonest rarer."""
        shares = np.cumsum(1 / (np.arange(options) + flatness))
        return np.searchsorted(shares, self.random.random(count) * shares[-1])

    def words(self, count):
        """Up to `count` distinct words that could be names."""
        first, second = (join(self.pick(ONSETS, 2 * count), self.pick(RIMES, 2 * count)) for _ in range(2))
        second = pc.if_else(self.chance(0.3, 2 * count), "", second)
        return pc.utf8_capitalize(join(first, second, self.pick(ENDINGS, 2 * count)).unique()[:count])

    def phones(self, count):
        return join(self.pick(np.array(AREA_CODES).astype(str), count), self.random.integers(2e6, 1e7, count))

    def places(self, count, population):
        """Street, city and postcode. Postcodes lie within cities, and both grow in number with the population."""
        postcodes = int(np.clip(population // 150, 20, 30_000))
        cities, roads = self.words(postcodes // 4), self.words(8000)
        city_of_postcode = self.skewed(len(cities), postcodes, 2)
        postcode = self.random.integers(postcodes, size=count)
        number = 1 + self.skewed(3000, count, 20)
        road = roads.take(self.skewed(len(roads), count, 10))
        return {
            "street": join(number, road, self.pick(list(ROADS), count), separator=" "),
            "city": cities.take(city_of_postcode[postcode]),
            "postcode": join(10_000 + self.random.permutation(89_999)[postcode]),
        }

    def swap_in(self, values, share, others):
        return pc.if_else(self.chance(share, len(values)), others, values)

    def blank(self, values, share):
        return self.swap_in(values, share, pa.scalar(None, pa.string()))

    def rewrite(self, values, share, change):
        """Apply `change` to the list of a random share of the values."""
        chosen = self.chance(share, len(values))
        changed = pa.array(change(values.filter(chosen).to_pylist()), pa.string())
        return pc.replace_with_mask(values, pa.array(chosen), changed)

    def mistype(self, values, share, alphabet="abcdefghiklmnoprstuvwy", kinds=4):
        """One slip: a wrong character, two swapped, one lost or one added. `kinds=2` keeps the length."""

        def slip(text, place, kind, letter):
            at = int(place * (len(text) - 1))
            middle = (letter + text[at + 1 : at + 2], text[at : at + 2][::-1], text[at], letter + text[at : at + 2])
            return text[:at] + middle[kind] + text[at + 2 :]

        def slips(texts):
            places, choices = self.random.random(len(texts)), self.random.integers(kinds, size=len(texts))
            letters = self.pick(list(alphabet), len(texts)).to_pylist()
            return list(map(slip, texts, places.tolist(), choices.tolist(), letters, strict=True))

        return self.rewrite(values, share, slips)

    def owners(self, count, duplicates):
        """The entity of each record, in random order. Half of all entities have one record."""
        sizes = self.random.choice([1, 2, 3, 4, 5], count, p=[0.5, 0.27, 0.14, 0.06, 0.03]) if duplicates else 1
        return self.random.permutation(np.repeat(np.arange(count), sizes)[:count])

    def groups(self, count, sizes, shares):
        """For each of `count` entities, its group (a household, office or brand) and its position in it."""
        group = np.repeat(np.arange(count), self.random.choice(sizes, count, p=shares))[:count]
        return group, np.arange(count) - np.searchsorted(group, group)

    def abbreviate(self, values, share, short_forms):
        for word, short in short_forms.items():
            values = self.swap_in(values, share, pc.replace_substring(values, f" {word}", f" {short}"))
        return values

    def shout(self, values, share):
        return self.swap_in(values, share, pc.utf8_upper(values))

    def written_place(self, place):
        street = self.abbreviate(place["street"], 0.35, ROADS)
        return {
            "street": self.blank(self.mistype(street, 0.06), 0.1),
            "city": self.blank(self.mistype(place["city"], 0.03), 0.06),
            "postcode": self.blank(self.mistype(place["postcode"], 0.02, "0123456789", 2), 0.1),
        }

    def written_phone(self, phone):
        phone = self.mistype(phone, 0.02, "0123456789", 2)
        parts = (pc.utf8_slice_codeunits(phone, *span) for span in ((0, 3), (3, 6), (6, 10)))
        phone = self.swap_in(phone, 0.5, join(*parts, separator="-"))
        return self.blank(self.swap_in(phone, 0.01, "000-000-0000"), 0.25)

    def labelled(self, owner, columns, source=None):
        source = self.pick(SOURCES, len(owner)) if source is None else source
        ids = {"source": source, "record_id": join(np.arange(len(owner)))}
        return pa.table(ids | {"entity": join(owner)} | columns)
