"""Companies and their people, as a CRM, a marketing tool and a billing system hold them."""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import pyarrow as pa

from .companies import TRADES
from .dice import ROADS, Dice
from .names import GivenNames

DIVISIONS = ["Health", "Labs", "Capital", "Digital", "Logistics", "Financial", "Ventures", "Studios", "Foundation"]
ABROAD = {"UK": ("Ltd", ".co.uk"), "Canada": ("Inc", ".ca"), "Europe": ("B.V.", ".eu"), "Deutschland": ("GmbH", ".de")}
LEGAL_FORMS = [(" Inc", ", Inc.", " Incorporated"), (" LLC", ", LLC", " L.L.C."), (" Corp", " Corporation", " Corp.")]
REMARKS = [" (old)", " - DO NOT USE", " (duplicate)", " HQ", " Group"]
TITLES = ["Buyer", "Controller", "Engineer", "Head of Sales", "Office Manager", "VP Operations"]
MAILBOXES = ["{given}.{family}", "{given[0]}{family}", "{given}"]
FIRST_DAY = datetime(2023, 1, 1)


class Office(NamedTuple):
    street: str
    city: str
    postcode: str
    phone: str


@dataclass
class Company:
    number: int
    brand: str
    name: str
    legal_forms: tuple[str, ...]
    domain: str
    offices: list[Office]
    parent: Company | None = None
    ids: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Its records in each table."""


class Person(NamedTuple):
    number: int
    given: str
    family: str
    mobile: str
    jobs: list[Company]
    """The latest comes last."""


class Accounts(NamedTuple):
    tables: dict[str, pa.Table]
    """Each has the label `entity`. Those of contacts also have `employer`, and billing has `person`."""
    parents: dict[int, int]
    """The parent of each subsidiary, as labels."""


def accounts(count: int, seed: int) -> Accounts:
    """About `count` companies, a sixth of them subsidiaries. Every table numbers its rows from 1."""
    world = _World(count, seed)
    companies = world.companies(count)
    people = world.people(companies)
    staff = defaultdict(list)
    for person in people:
        staff[person.jobs[-1].number].append(person)

    crm = world.numbered(companies, "crm", [15, 68, 14, 3])
    marketing = world.numbered(companies, "marketing", [30, 58, 10, 2])
    billing = world.numbered(companies, "billing", [45, 43, 9, 3])
    tables = {
        "crm_accounts": [world.crm_account(*row) for row in crm],
        "marketing_companies": [world.marketing_company(*row) for row in marketing],
        "billing_customers": [world.billing_customer(*row, staff[row[1].number]) for row in billing],
        "crm_contacts": [world.crm_contact(*row) for row in world.drawn(people, [25, 65, 10])],
        "marketing_contacts": [world.marketing_contact(*row) for row in world.drawn(people, [35, 58, 7])],
    }
    parents = {company.number: company.parent.number for company in companies if company.parent}
    return Accounts({name: pa.Table.from_pylist(rows) for name, rows in tables.items()}, parents)


class _World:
    def __init__(self, count: int, seed: int) -> None:
        self.random, dice = random.Random(seed), Dice(seed)
        self.words = dice.words(30_000).to_pylist()
        self.given_names = GivenNames(dice)
        places = dice.places(4 * count, 20 * count)
        columns = [*places.values(), dice.phones(4 * count)]
        self.offices = [Office(*row) for row in zip(*(column.to_pylist() for column in columns), strict=True)]
        self.phones = dice.phones(12 * count).to_pylist()
        self.towers = [self.offices.pop() for _ in range(count // 50 + 1)]

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def sometimes[T](self, share: float, value: T) -> T | None:
        return value if self.chance(share) else None

    def office(self) -> Office:
        """One in ten is in a building that others share."""
        own = self.offices.pop()
        return self.random.choice(self.towers)._replace(phone=own.phone) if self.chance(0.1) else own

    def companies(self, count: int) -> list[Company]:
        """One brand in ten is also that of an unrelated company."""
        found: list[Company] = []
        domains, fresh = set(), iter(self.words)
        while len(found) < count:
            brand = self.random.choice(found).brand if found and self.chance(0.1) else next(fresh)
            if self.chance(0.08) and "&" not in brand:
                brand = f"{brand} & {next(fresh)}"
            name = brand if self.chance(0.25) else f"{brand} {self.random.choice(TRADES)}"
            domain = _host(self.random.choice([brand, name])) + self.random.choice([".com", ".com", ".com", ".io"])
            if domain in domains:
                continue
            domains.add(domain)
            offices = [self.office() for _ in range(self.random.choices([1, 2, 3, 5], [65, 22, 9, 4])[0])]
            parent = Company(len(found), brand, name, self.random.choice(LEGAL_FORMS), domain, offices)
            found.append(parent)
            children = self.random.choices([0, 1, 2, 3], [86, 9, 4, 1])[0]
            for word in self.random.sample([word for word in (*DIVISIONS, *ABROAD) if word not in name], children):
                found.append(self.subsidiary(len(found), parent, word))
        return found

    def subsidiary(self, number: int, parent: Company, word: str) -> Company:
        """Named after its parent. Most have its domain, and many at home its head office or switchboard."""
        name = f"{self.random.choice([parent.brand, parent.name])} {word}"
        office, head = self.office(), parent.offices[0]
        if word in ABROAD:
            form, ending = ABROAD[word]
            forms, domain, at_head_office = (f" {form}",), _host(parent.brand) + ending, 0.15
        else:
            forms, domain, at_head_office = self.random.choice(LEGAL_FORMS), _host(name) + ".com", 0.5
        if self.chance(at_head_office):
            office = head._replace(phone=office.phone)
        if self.chance(0.7 * at_head_office):
            office = office._replace(phone=head.phone)
        return Company(
            number, parent.brand, name, forms, parent.domain if self.chance(0.6) else domain, [office], parent
        )

    def people(self, companies: list[Company]) -> list[Person]:
        """Two for each company on average. One in eight has changed jobs."""
        given = self.given_names.names.take(self.given_names.draw(2 * len(companies))).to_pylist()
        family = self.given_names.dice.skewed(len(self.words), len(given), 10)
        return [
            Person(number, name, self.words[-1 - at], self.phones.pop(), self.random.sample(companies, jobs))
            for number, (name, at) in enumerate(zip(given, family, strict=True))
            for jobs in [1 + self.chance(1 / 8)]
        ]

    def drawn[T](self, things: list[T], weights: list[int]) -> list[tuple[int, T]]:
        """The rows of a table with their ids. `weights` are for no row of a thing, for one, for two and so on."""
        rows = [thing for thing in things for _ in range(self.random.choices(range(len(weights)), weights)[0])]
        self.random.shuffle(rows)
        return list(enumerate(rows, 1))

    def numbered(self, companies: list[Company], table: str, weights: list[int]) -> list[tuple[int, Company]]:
        """Sales open an account for some further offices too."""
        further = [company for company in companies for _ in company.offices[1:] if table == "crm" and self.chance(0.4)]
        rows = [company for _, company in self.drawn(companies, weights)] + further
        self.random.shuffle(rows)
        for record_id, company in enumerate(rows, 1):
            company.ids[table].append(record_id)
        return list(enumerate(rows, 1))

    def id_of(self, company: Company | None, table: str) -> int | None:
        return self.random.choice(company.ids[table]) if company and company.ids[table] else None

    def mistyped(self, text: str, share: float) -> str:
        if not self.chance(share):
            return text
        at = self.random.randrange(len(text) - 1)
        return text[:at] + self.random.choice([text[at + 1], text[at + 1] + text[at], text[at] * 2]) + text[at + 2 :]

    def company_name(self, company: Company, office: Office, with_form: float) -> str:
        """As someone typed it: perhaps without its trade, or with its town or a remark."""
        name = company.brand if not company.parent and self.chance(0.08) else company.name
        name = self.mistyped(name.replace("&", "and") if self.chance(0.3) else name, 0.05)
        if office != company.offices[0] and self.chance(0.3):
            name += self.random.choice([" - {}", " ({})", " {}"]).format(office.city)
        elif self.chance(0.03):
            name += self.random.choice(REMARKS)
        elif self.chance(with_form):
            name += self.random.choice(company.legal_forms)
        return self.random.choices([name, name.upper(), name.lower()], [88, 8, 4])[0]

    def phone(self, digits: str) -> str:
        layout = self.random.choice(["({}) {}-{}", "{}-{}-{}", "+1{}{}{}", "{}.{}.{}"])
        return layout.format(digits[:3], digits[3:6], digits[6:])

    def place(self, office: Office, share: float, *columns: str) -> dict[str, str | None]:
        """Street, city and postcode, for this share of the rows."""
        street, _, road = office.street.rpartition(" ")
        street = self.mistyped(f"{street} {self.random.choice([road, ROADS[road]])}", 0.04)
        street += f", Suite {office.phone[-1]}00" if self.chance(0.1) else ""
        values = self.sometimes(0.85, street), office.city, self.sometimes(0.85, office.postcode)
        return dict(zip(columns, values if self.chance(share) else [None] * 3, strict=True))

    def some_office(self, company: Company) -> Office:
        return company.offices[0] if self.chance(0.6) else self.random.choice(company.offices)

    def moment(self, first_day: int = 0, days: int = 1000) -> datetime:
        return FIRST_DAY + timedelta(days=first_day, minutes=self.random.randrange(days * 1440))

    def crm_account(self, record_id: int, company: Company) -> dict[str, Any]:
        office = company.offices[company.ids["crm"].index(record_id) % len(company.offices)]
        website = self.random.choice(["{}", "www.{}", "https://www.{}/", "http://{}/about"]).format(company.domain)
        return {
            "id": record_id,
            "name": self.company_name(company, office, 0.5),
            "website": self.sometimes(0.75, website),
            "phone": self.sometimes(0.7, self.phone(self.phones.pop() if self.chance(0.1) else office.phone)),
            **self.place(office, 0.8, "billing_street", "billing_city", "billing_postal_code"),
            "tier": self.sometimes(0.7, self.random.choice(["starter", "team", "enterprise"])),
            "parent_id": self.sometimes(0.7, self.id_of(company.parent, "crm")),
            "last_modified_date": self.moment(),
            "entity": company.number,
        }

    def marketing_company(self, record_id: int, company: Company) -> dict[str, Any]:
        """Some were made from a contact's email address, and have no name but their domain."""
        office, is_bare = self.some_office(company), self.chance(0.06)
        name = self.sometimes(0.5, company.domain) if is_bare else self.company_name(company, office, 0.25)
        return {
            "id": record_id,
            "name": name,
            "domain": self.sometimes(1 if is_bare else 0.92, company.domain),
            "phone": self.sometimes(0 if is_bare else 0.45, self.phone(office.phone)),
            **self.place(office, 0 if is_bare else 0.55, "address", "city", "zip"),
            "updated_at": self.moment(),
            "entity": company.number,
        }

    def billing_customer(self, record_id: int, company: Company, staff: list[Person]) -> dict[str, Any]:
        """Invoices go to a department, to a person, to a private mailbox, or to the parent."""
        office, person = self.some_office(company), self.random.choice(staff) if staff and self.chance(0.5) else None
        payer = company.parent if company.parent and self.chance(0.2) else company
        department = f"{self.random.choice(['billing', 'ap', 'accounts', 'invoices'])}@{payer.domain}"
        email = self.email(person, company) if person else department
        return {
            "id": record_id,
            "name": self.company_name(company, office, 0.7),
            "email": f"{_host(company.brand)}{record_id % 90}@gmail.com" if not person and self.chance(0.1) else email,
            "contact_name": person and f"{self.given_name(person)} {person.family}",
            "phone": self.sometimes(0.12, self.phone(office.phone)),
            **self.place(office, 0.25, "address_line1", "address_city", "address_postal_code"),
            "tier": self.random.choice(["starter", "team", "enterprise"]),
            "created": self.moment(500, 500),
            "entity": company.number,
            "person": person and person.number,
        }

    def given_name(self, person: Person) -> str:
        nickname = self.random.choice(self.given_names.nicknames[person.given.lower()]).title()
        return self.mistyped(nickname if self.chance(0.08) and len(nickname) > 1 else person.given, 0.02)

    def email(self, person: Person, company: Company) -> str:
        if self.chance(0.07):
            return f"{person.given}{person.family}{person.number % 97}@gmail.com".lower()
        mailbox = MAILBOXES[company.number % len(MAILBOXES)].format(given=person.given, family=person.family)
        address = f"{mailbox.replace(' ', '')}@{company.domain}"
        return address if self.chance(0.15) else address.lower()

    def contact(self, record_id: int, person: Person, table: str) -> tuple[Any, ...]:
        """A row may date from the job before."""
        company = self.random.choice(person.jobs)
        given, family = self.given_name(person), self.mistyped(person.family, 0.03)
        if table == "marketing" and self.chance(0.15):
            given, family = given.lower(), family.lower()
        changed = self.moment(500 if company is person.jobs[-1] else 0, 500)
        labels = {"id": record_id, "entity": person.number, "employer": company.number}
        return company, given, family, changed, labels

    def crm_contact(self, record_id: int, person: Person) -> dict[str, Any]:
        company, given, family, changed, labels = self.contact(record_id, person, "crm")
        return labels | {
            "first_name": given,
            "last_name": family,
            "email": self.sometimes(0.9, self.email(person, company)),
            "phone": self.sometimes(0.75, self.phone(person.mobile if self.chance(0.7) else company.offices[0].phone)),
            "title": self.sometimes(0.8, TITLES[(person.number + company.number) % len(TITLES)]),
            "account_id": self.id_of(company, "crm"),
            "last_modified_date": changed,
        }

    def marketing_contact(self, record_id: int, person: Person) -> dict[str, Any]:
        company, given, family, changed, labels = self.contact(record_id, person, "marketing")
        return labels | {
            "firstname": self.sometimes(0.92, given),
            "lastname": self.sometimes(0.88, family),
            "email": self.email(person, company),
            "phone": self.sometimes(0.4, self.phone(person.mobile)),
            "associatedcompanyid": self.sometimes(0.85, self.id_of(company, "marketing")),
            "updated_at": changed,
        }


def _host(name: str) -> str:
    return "".join(filter(str.isalpha, name)).lower()
