"""Random tables through real dbt: rules against a brute-force oracle, and marts against a shuffled copy."""

import random
from itertools import combinations

import networkx as nx
import pytest
from project import Project
from rapidfuzz.distance import Levenshtein

HEADER = ["id", "name", "town", "work", "home", "code", "tax", "day::integer"]
MARTS = ["golden", "crosswalk", "crosswalk_all", "links", "field_sources", "review", "ignored_values"]
MAX_SHARED = 4
RULES = [
    {"name": "most", "any_of": ["name", "town", "mail"], "at_least": 2, "except": [["name", "town"]]},
    {"name": "code", "same": ["code"], "max_shared": MAX_SHARED},
    {"name": "near", "same": ["town"], "similar": {"name": {"levenshtein": 1}}, "within": ["b"]},
]


def random_tables():
    chance = random.Random(7)

    def word(count, stem, blank=0.2):
        return None if chance.random() < blank else f"{stem}{chance.randrange(count) * 37 + 208}"

    def row(number):
        mails = [word(60, "box"), word(60, "box", 0.7)]
        return [number, word(25, "oak"), word(25, "ley"), *mails, word(30, "k", 0.6), word(9, "t", 0.8), number % 3]

    tables = {source: [row(number) for number in range(70)] for source in "abc"}
    for source in "ab":
        tables[source] += [[100 + number, *chance.choice(tables["a"])[1:]] for number in range(12)]
    return tables


def declare(project, name, tables, constrained):
    sources = {
        source: project.load(f"{name}_{source}", HEADER, *rows) | {"id": "id", "columns": {"mail": ["work", "home"]}}
        for source, rows in tables.items()
    }
    entity = {"fields": {"name": {}, "town": {}, "mail": {}, "code": {}}, "sources": sources, "rules": RULES}
    if constrained:
        entity["fields"] |= {"tax": {"unique": True, "keep": "longest"}, "town": {"keep": "most_recent"}}
        entity["rules"] = [*RULES, {"name": "alone", "same": ["name"], "one_to_one": True}]
        sources["a"]["updated_at"], sources["c"]["duplicate_free"] = "day", True
    project.entities[name] = entity | {"scoring": False}


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    plain, shuffled = Project(tmp_path_factory.mktemp("plain"), 1), Project(tmp_path_factory.mktemp("shuffled"), 2)
    tables = random_tables()
    declare(plain, "free", tables, constrained=False)
    declare(plain, "bound", tables, constrained=True)
    declare(shuffled, "bound", {s: random.Random(1).sample(rows, len(rows)) for s, rows in tables.items()}, True)
    for project in (plain, shuffled):
        project.install()
        project.must("dbt", "build", "--quiet")
    return plain, shuffled


def test_rules_link_what_a_scan_of_all_pairs_links(projects):
    records = {
        f"{source}:{row[0]}": (row[1], row[2], frozenset(row[3:5]) - {None}, row[5])
        for source, rows in random_tables().items()
        for row in rows
    }
    graph = nx.empty_graph(records)
    for (one, (name, town, mails, code)), (other, theirs) in combinations(records.items(), 2):
        same_name, same_town = name and name == theirs[0], town and town == theirs[1]
        is_rare = len({values for values in records.values() if values[3] == code}) <= MAX_SHARED
        is_near = name and theirs[0] and Levenshtein.distance(name, theirs[0]) <= 1
        if (
            (mails & theirs[2] and (same_name or same_town))
            or (code and code == theirs[3] and is_rare)
            or (one[0] == other[0] == "b" and same_town and is_near)
        ):
            graph.add_edge(one, other)
    expected = sorted(" ".join(sorted(component)) for component in nx.connected_components(graph))
    assert 30 < len(expected) < 200
    assert projects[0].groups("free") == expected


@pytest.mark.parametrize("mart", MARTS)
def test_shuffled_rows_and_more_threads_give_identical_marts(projects, mart):
    plain, shuffled = (project.query(f"from bound_{mart} order by all") for project in projects)
    assert plain
    assert plain == shuffled
