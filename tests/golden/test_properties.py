"""Survivorship on random records, against plain Python and across partitions."""

import random

import pytest
from golden.golden_records import SOURCES, donors, golden, golden_records

WORDS = ["ash", "elm", "poplar", "fir", "hawthorn", None, None, "n/a"]
PEOPLE = {
    "first": {"type": "given_name"},
    "last": {"type": "family_name"},
    "name": {"type": "full_name"},
    "street": {"type": "address"},
    "city": {"type": "locality"},
    "phone": {"type": "phone", "region": "US", "output": "standard"},
    "tags": {"match": False, "keep": "all"},
}
CITY_OF = {"5 Oak St": "Austin", "5 OAK STREET": "Austin", "9 Elm Road": "Boston", None: "Waco"}


def random_people(seed):
    dice, rows = random.Random(seed), []
    for _ in range(400):
        first, last = dice.choice(["Zoë", "ZOE", "Z.", "Una"]), dice.choice(["Young", "young", "Roy"])
        names = dice.choice([(first, last, None), (None, None, f"{first} {last}"), (None, last, None)])
        street, phone = dice.choice(list(CITY_OF)), dice.choice(["212-604-1827", "+1 415 320 6681", None, "none"])
        place = street, dice.choice([CITY_OF[street], None])
        rows.append((dice.randrange(120), dice.choice(SOURCES), *names, *place, phone, dice.choice(WORDS)))
    return rows


@pytest.mark.parametrize("seed", range(3))
def test_strategies_agree_with_a_sort_in_plain_python(seed):
    dice = random.Random(seed)
    records = [(dice.randrange(90), dice.choice(SOURCES), dice.choice(WORDS), dice.randrange(4)) for _ in range(400)]
    keeps = ["most_common", "most_recent", "oldest", "most_trusted", "longest", "shortest", "largest", "smallest"]
    chains = [dice.sample(keeps, dice.randint(1, 3)) for _ in range(12)]
    trusts = [dice.sample(SOURCES, dice.randint(1, 2)) for _ in chains]
    fields = {f"f{n}": {"keep": keep, "trust": trusts[n]} for n, keep in enumerate(chains)}
    rows = [(entity, source, *[word] * len(fields), time) for entity, source, word, time in records]

    def winner(members, keep, trust):
        order, alphabet = list(dict.fromkeys([*trust, *SOURCES])), sorted(filter(None, WORDS))
        real = [member for member in members if member[2] not in (None, "n/a")]
        rivals = real or [member for member in members if member[2]]
        for strategy in [*keep, "most_trusted", "most_recent"] if rivals else []:
            scores = [
                {
                    "most_common": len({other[1] for other in rivals if other[2] == word}),
                    "most_recent": time,
                    "oldest": -time,
                    "most_trusted": -order.index(source),
                    "longest": len(word),
                    "shortest": -len(word),
                    "largest": alphabet.index(word),
                    "smallest": -alphabet.index(word),
                }[strategy]
                for _, source, word, time in rivals
            ]
            rivals = [rival for rival, score in zip(rivals, scores, strict=True) if score == max(scores)]
        return rivals[0][2] if rivals else None

    entities = sorted({record[0] for record in records}, key=str)
    members = [[record for record in records if record[0] == entity] for entity in entities]
    assert golden(fields, rows) == [
        tuple(map(winner, [own] * len(chains), chains, trusts, strict=True)) for own in members
    ]


@pytest.mark.parametrize("seed", range(2))
def test_partitions_and_pieces_change_nothing(seed, monkeypatch):
    rows, corrections = random_people(seed), [("a", str(number), "last", "Dunn") for number in range(40)]
    whole, parted = (golden_records(PEOPLE, rows, corrections, size).read().to_pylist() for size in (10_000, 90))
    monkeypatch.setattr("onefold.pipeline.survivors.PIECE_ROWS", 70)
    assert whole == parted == golden_records(PEOPLE, rows, corrections).read().to_pylist()


@pytest.mark.parametrize("seed", range(2))
def test_names_and_addresses_hang_together(seed):
    rows = random_people(seed)
    for (first, last, name, street, city, *_), givers in zip(golden(PEOPLE, rows), donors(PEOPLE, rows), strict=True):
        assert city in (CITY_OF[street], None)
        assert not street or rows[int(givers[3]) - 1][5] == street
        assert not first or name.casefold().replace("ë", "e") == f"{first} {last}".casefold().replace("ë", "e")


def test_no_records_give_no_golden_records():
    assert golden(PEOPLE, []) == []


def test_columns_too_large_for_short_offsets_change_nothing(monkeypatch):
    notes = {"note": {"match": False}, "long": {"keep": "longest"}, "joined": {"match": False, "keep": "concatenate"}}
    rows = [(*row, *[f"{row[1]} word " * 60] * 3) for row in random_people(5)]
    expected = golden(PEOPLE | notes, rows)
    monkeypatch.setattr("onefold.pipeline.survivors.PIECE_ROWS", 70)
    monkeypatch.setattr("onefold.pipeline.survivors.MOST_STRING_BYTES", 2500)
    assert golden(PEOPLE | notes, rows) == expected
