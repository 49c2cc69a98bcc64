"""Groups of companies, built unlike benchmarks/generators/accounts.py so that the defaults do not fit just that.

A company has a legal name and a shorter trading name, and each source leans to one. Subsidiaries have other words, also
in front, and nearly all use the parent's domain.
"""

import random

from benchmarks.generators.dice import Dice

FIELDS = {
    "name": "company_name", "domain": "domain", "phone": "phone",
    "street": "address", "city": "locality", "postcode": "postcode",
}  # fmt: skip
NOUNS = ["River", "Peak", "Stone", "Bridge", "Oak", "Harbor", "Field", "Star"]
DESCRIPTORS = ["Technologies", "Software", "Industries", "Systems", "Brewing", "Freight", "Therapeutics", "Holdings"]
SUBSIDIARIES = [
    "{} Robotics", "{} Payments", "{} Aviation", "{} Leasing", "{} Real Estate", "{} Federal", "{} Retail Services",
    "{} Solutions", "{} Academy", "{} Asia Pacific", "{} France", "{} Nordic", "{} do Brasil", "{} Iberia", "Banque {}",
]  # fmt: skip
# For each source: the mean number of a company's records, and the shares with the trading name, a domain and a place.
SOURCES = {"crm": (1.2, 0.25, 0.6, 0.7), "marketing": (0.8, 0.6, 1, 0.4), "billing": (0.7, 0.05, 0.8, 0.6)}


def company_groups(count, seed):
    """Rows of `source:id` and the fields; the company of each; and the parent of each subsidiary."""
    draw, dice = random.Random(seed), Dice(seed)
    columns = [dice.phones(3 * count), *dice.places(3 * count, 50 * count).values()]
    offices = list(zip(*(column.to_pylist() for column in columns), strict=True))
    brands, companies, parents = iter(dice.words(count).to_pylist()), [], {}
    while len(companies) < count:
        brand = next(brands) + (f" {draw.choice(NOUNS)}" if draw.random() < 0.35 else "")
        legal = f"{brand} {draw.choice(DESCRIPTORS)}" if draw.random() < 0.45 else brand
        domain = draw.choice(["{}.com", "{}.com", "get{}.com", "{}.co"]).format(
            (legal if draw.random() < 0.25 else brand).replace(" ", "").lower()
        )
        own, parent = [offices.pop() for _ in range(draw.choice([1, 1, 1, 2]))], len(companies)
        companies.append((brand, legal, draw.choice(["Inc.", "Ltd", "PLC"]), domain, own))
        for pattern in draw.sample(SUBSIDIARIES, draw.choice([1, 1, 2, 4]) * (draw.random() < 0.06)):
            name, parents[len(companies)] = pattern.format(brand), parent
            its_domain = domain if draw.random() < 0.85 else f"{name.replace(' ', '').lower()}.com"
            office = own[0] if draw.random() < 0.3 else offices.pop()
            companies.append((name, name, draw.choice(["LLC", "Ltd", "SAS"]), its_domain, [office]))

    rows, truth = [], {}
    for label, (trading, legal, form, domain, own) in enumerate(companies):
        for source, (mean, as_trading, with_domain, with_place) in SOURCES.items():
            for _ in range(draw.binomialvariate(3, mean / 3)):
                name = trading if draw.random() < as_trading else legal + f" {form}" * (draw.random() < 0.7)
                if draw.random() < 0.04:
                    at = draw.randrange(1, len(name))
                    name = name[:at] + draw.choice("aeinrst") + name[at + 1 :]
                if draw.random() < 0.02:
                    name += draw.choice([" [churned]", " - renewal", " (parent)", " test"])
                phone, *place = draw.choice(own)
                known = [draw.random() < share for share in (with_domain, with_place / 2, *[with_place] * 3)]
                values = [value if kept else None for value, kept in zip((domain, phone, *place), known, strict=True)]
                rows.append((f"{source}:{len(rows)}", name, *values))
                truth[rows[-1][0]] = label
    return rows, truth, parents
