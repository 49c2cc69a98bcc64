"""Labelled people and companies, made from a seed.

    python benchmarks/generate.py people 100000 sets/households

writes a folder that accuracy.py can read. Every column is text, and `entity` is the label.
"""

import argparse
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import yaml
from nicknames import NickNamer

SOURCES = ["billing", "crm", "web"]
PEOPLE_FIELDS = {
    "first_name": "given_name", "last_name": "family_name", "born_on": "date", "email": "email",
    "phone": "phone", "street": "address", "city": "locality", "postcode": "postcode",
}  # fmt: skip
COMPANY_FIELDS = {
    "name": "company_name", "domain": "domain", "phone": "phone",
    "street": "address", "city": "locality", "postcode": "postcode",
}  # fmt: skip

ONSETS = "b br c ch d dr f g gr h j k l m n p r s sh st t th v w z".split()  # noqa: SIM905
RIMES = "a al an ar e el en er i il in o ol on or u ur ay ow".split()  # noqa: SIM905
ENDINGS = "son ton ley man er ez ford ski well ing berg o a s by ham wood ini ov ett".split()  # noqa: SIM905
ROADS = {"Street": "St", "Road": "Rd", "Avenue": "Ave", "Lane": "Ln", "Drive": "Dr", "Court": "Ct"}
MAIL_HOSTS = ["gmail.com", "yahoo.com", "outlook.com", "icloud.com", "aol.com", "proton.me"]
AREA_CODES = [202, 206, 212, 213, 214, 303, 305, 312, 313, 404, 415, 503, 512, 602, 612, 617, 702, 713, 718, 801]
TRADES = (  # noqa: SIM905
    "Logistics Foods Consulting Motors Dental Construction Software Holdings Trading Plumbing Media Energy Bakery "
    "Insurance Electric Farms Labs Printing Textiles Travel Security Marine Furniture Pharmacy Engineering"
).split()
LEGAL_FORMS = ["Inc", "Inc.", "LLC", "Ltd", "Limited", "Corp", "Corporation", "Co.", "GmbH"]


def join(*parts, separator=""):
    """Text columns, integer arrays and constants, side by side."""
    columns = [pa.array(part).cast(pa.string()) if isinstance(part, np.ndarray) else part for part in parts]
    return pc.binary_join_element_wise(*columns, separator)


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
            return list(map(slip, texts, places.tolist(), choices.tolist(), letters))

        return self.rewrite(values, share, slips)

    def owners(self, count, duplicates):
        """The entity of each record, in random order. Half of all entities have one record."""
        sizes = self.random.choice([1, 2, 3, 4, 5], count, p=[0.5, 0.27, 0.14, 0.06, 0.03]) if duplicates else 1
        return self.random.permutation(np.repeat(np.arange(count), sizes)[:count])

    def written_place(self, place):
        street = place["street"]
        for road, short in ROADS.items():
            street = self.swap_in(street, 0.35, pc.replace_substring(street, f" {road}", f" {short}"))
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

    def labelled(self, owner, columns):
        ids = {"source": self.pick(SOURCES, len(owner)), "record_id": join(np.arange(len(owner)))}
        return pa.table(ids | {"entity": join(owner)} | columns)


def people(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """Records of people in households, with twins, juniors, namesakes, moves, marriages, slips and junk."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    persons = int(owner.max(initial=0)) + 1
    sizes = random.choice([1, 2, 3, 4, 5], persons, p=[0.3, 0.33, 0.16, 0.14, 0.07])
    home = np.repeat(np.arange(persons), sizes)[:persons]
    homes = int(home[-1]) + 1
    head = np.searchsorted(home, home)
    position = np.arange(persons) - head

    nicknames = {name: sorted(short) for name, short in sorted(NickNamer().nickname_lookup.items()) if len(name) > 3}
    given_names = pc.utf8_capitalize(pa.array(random.permutation(list(nicknames))))
    given = dice.skewed(len(given_names), persons, 12)
    for _ in range(3):  # Families avoid giving one name twice.
        repeated = np.ones(persons, dtype=bool)
        repeated[np.unique(home * len(given_names) + given, return_index=True)[1]] = False
        given[repeated] = dice.skewed(len(given_names), int(repeated.sum()), 12)
    given = np.where((position == 2) & dice.chance(0.03, persons), given[head], given)

    family_names = dice.words(60_000)
    own_family = dice.skewed(len(family_names), persons, 10)
    family = np.where(dice.chance(0.85, persons), own_family[head], own_family)

    born = random.integers(-30 * 365, 15 * 365, homes)[home]
    born += np.where(position < 2, random.integers(-1500, 1500, persons), random.integers(7300, 12_500, persons))
    born = np.where((position == 3) & dice.chance(0.04, persons), np.roll(born, 1), born)

    def mailboxes():
        first, last = pc.utf8_lower(given_names.take(given)), pc.utf8_lower(family_names.take(family))
        first = dice.swap_in(join(first, dice.pick([".", "_", ""], persons)), 0.3, pc.utf8_slice_codeunits(first, 0, 1))
        return join(first, last, random.integers(1, 1000, persons), "@", dice.pick(MAIL_HOSTS, persons))

    email = mailboxes()
    email = pc.if_else(dice.chance(0.05, persons), email.take(head), email)
    email = dice.swap_in(email.take(owner), 0.12, mailboxes().take(owner))

    moved = dice.chance(0.15, persons)[owner] & dice.chance(0.5, count)
    dwelling = home[owner] + homes * moved
    place = {name: column.take(dwelling) for name, column in dice.places(2 * homes, persons).items()}
    phone = dice.swap_in(dice.phones(persons).take(owner), 0.4, dice.phones(2 * homes).take(dwelling))

    def shorten(names):
        options = [nicknames[name.lower()] for name in names]
        return [some[draw % len(some)].title() for some, draw in zip(options, random.integers(99, size=len(names)))]  # noqa: B905

    first = dice.rewrite(given_names.take(given[owner]), 0.07, shorten)
    first = dice.swap_in(dice.mistype(first, 0.05), 0.02, pc.utf8_slice_codeunits(first, 0, 1))
    unmarried = dice.chance(0.06, persons)[owner] & dice.chance(0.5, count)
    maiden = dice.skewed(len(family_names), persons, 10)
    last = dice.mistype(family_names.take(np.where(unmarried, maiden[owner], family[owner])), 0.05)
    swapped = dice.chance(0.015, count)
    first, last = pc.if_else(swapped, last, first), pc.if_else(swapped, first, last)

    slip = random.choice([-365, -30, -10, -1, 1, 10, 30, 365], count) * dice.chance(0.04, count)
    born_on = pa.array((born[owner] + slip).astype("datetime64[D]")).cast(pa.string())
    columns = {
        "first_name": dice.blank(dice.swap_in(first, 0.003, "Unknown"), 0.02),
        "last_name": dice.blank(dice.swap_in(last, 0.1, pc.utf8_upper(last)), 0.01),
        "born_on": dice.blank(dice.swap_in(born_on, 0.01, "1900-01-01"), 0.15),
        "email": dice.blank(dice.swap_in(dice.mistype(email, 0.03), 0.01, "none@none.com"), 0.25),
        "phone": dice.written_phone(phone),
    }
    return dice.labelled(owner, columns | dice.written_place(place))


def companies(count: int, seed: int, duplicates: bool = True) -> pa.Table:
    """Records of business sites. Branches share a name and a domain, and neighbours share a building."""
    dice = Dice(seed)
    random = dice.random
    owner = dice.owners(count, duplicates)
    sites = int(owner.max(initial=0)) + 1
    firm = np.repeat(np.arange(sites), random.choice([1, 2, 3, 8], sites, p=[0.88, 0.07, 0.03, 0.02]))[:sites]
    words = dice.words(60_000)
    brand, partner = (words.take(dice.skewed(len(words), sites, 300)) for _ in range(2))
    brand = dice.swap_in(brand, 0.4, join(brand, partner, separator=" & "))
    trade = pa.array(TRADES).take(dice.skewed(len(TRADES), sites, 4))
    domain = join(pc.utf8_lower(pc.replace_substring(join(brand, trade), " & ", "")), ".com").take(firm[owner])

    building = np.where(dice.chance(0.15, sites), random.integers(sites // 20 + 1, size=sites), np.arange(sites))
    moved = dice.chance(0.06, sites)[owner] & dice.chance(0.5, count)
    places = dice.places(2 * sites, sites)
    place = {name: column.take(np.where(moved, sites + owner, building[owner])) for name, column in places.items()}

    brand = brand.take(firm[owner])
    name = dice.swap_in(join(brand, trade.take(firm[owner]), separator=" "), 0.08, brand)
    name = dice.mistype(dice.swap_in(name, 0.3, pc.replace_substring(name, "&", "and")), 0.08)
    name = dice.swap_in(name, 0.08, join(name, place["city"], separator=" "))
    name = dice.swap_in(name, 0.6, join(name, dice.pick(LEGAL_FORMS, count), separator=" "))
    columns = {
        "name": dice.swap_in(name, 0.15, pc.utf8_upper(name)),
        "domain": dice.blank(dice.swap_in(dice.swap_in(domain, 0.3, join("www.", domain)), 0.03, "gmail.com"), 0.35),
        "phone": dice.written_phone(dice.swap_in(dice.phones(sites).take(owner), 0.15, dice.phones(count))),
    }
    return dice.labelled(owner, columns | dice.written_place(place))


def write_set(records: pa.Table, field_types: dict[str, str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(records.drop_columns("entity"), folder / "records.parquet")
    pq.write_table(records.select(["source", "record_id", "entity"]), folder / "truth.parquet")
    fields = {name: {"type": kind} for name, kind in field_types.items()}
    entity = {"fields": fields, "sources": {source: {} for source in SOURCES}}
    (folder / "entity.yml").write_text(yaml.safe_dump(entity, sort_keys=False))


if __name__ == "__main__":
    kinds = {"people": (people, PEOPLE_FIELDS), "companies": (companies, COMPANY_FIELDS)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--distinct", action="store_true", help="one record per entity")
    options = parser.parse_args()
    generate, field_types = kinds[options.kind]
    write_set(generate(options.count, options.seed, not options.distinct), field_types, options.folder)
