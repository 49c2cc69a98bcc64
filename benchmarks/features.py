"""Every feature through dbt, on a small and a large input, and some awkward shapes.

    python benchmarks/features.py [--sizes 10000 1000000] [word ...]

prints the seconds that dbt spent on each feature's models, one model at a time, without its start-up. Words choose the
features whose titles hold them.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from cleansing import LAYOUTS, values
from generate import COMPANY_FIELDS, PEOPLE_FIELDS, companies, join, people
from households import SEED
from measured import MeasuredProject

from onefold.declaration.field import Keep

KEYS, CLUSTERS, GOLDEN = "int_{}__keys", "int_{}__clusters", "{}_golden"
NAME_RULE = {"same": ["first_name", "last_name", "born_on"]}
RULES = {
    "`same`": NAME_RULE,
    "`any_of`, 3 of 5": {"any_of": ["first_name", "last_name", "born_on", "phone", "email"], "at_least": 3},
    "`similar`": {"same": ["born_on", "postcode"], "similar": {"last_name": {"levenshtein": 2}}},
    "`one_to_one`": NAME_RULE | {"one_to_one": True},
    "`within`": NAME_RULE | {"within": ["s0"]},
}
person_records, company_records = cache(lambda n: people(n, SEED)), cache(lambda n: companies(n, SEED))


def typed(types):
    return {name: {"type": kind} for name, kind in types.items()}


def entity(table, fields, rule=None, model=CLUSTERS, sources=3, source=None, entities=1, **more):
    """A feature is a function that declares itself in a project under a name, and gives the models to build."""

    def declare(project, name, count):
        rows = table(count // entities).select(list(fields))
        rows = rows.append_column("id", pa.array(np.arange(len(rows))))
        parts = {f"s{n}": rows.take(np.arange(n, len(rows), sources)) for n in range(sources)}
        tables = {
            s: project.load_arrow(f"{name}_{s}", part) | {"id": "id"} | (source or {}) for s, part in parts.items()
        }
        matching = {"rules": [{"name": "rule"} | rule], "scoring": False} if rule else {}
        for number in range(entities):
            project.entities[f"{name}_{number}"] = {"fields": fields, "sources": tables} | matching | more
        return [model.format(f"{name}_{number}") for number in range(entities)]

    return declare


def by_rule(rule, **options):
    named = {*rule.get("same", []), *rule.get("any_of", []), *rule.get("similar", [])}
    fields = typed({name: kind for name, kind in PEOPLE_FIELDS.items() if name in named})
    return entity(person_records, fields, rule, **options)


def of_type(kind):
    layout = LAYOUTS.get(kind, LAYOUTS["family_name"])[0]
    return entity(lambda n: pa.table({"x": values(layout, "ASCII", n)}), typed({"x": kind}), model=KEYS, sources=1)


def kept(strategy):
    def table(count):
        records = person_records(count)
        value = pc.is_valid(records["email"]) if strategy.endswith("_true") else records["street"]
        return pa.table({"code": join("K", records["entity"]), "x": value})

    fields = {"code": {"clean": False}, "x": {"match": False, "keep": strategy}}
    return entity(table, fields, {"same": ["code"]}, GOLDEN, sources=2)


def with_column(name, make):
    def table(count):
        records = person_records(count)
        return records.set_column(records.column_names.index(name), name, make(records[name], count))

    return table


def versions(project, name, count):
    sql = (
        f"select i // 5 as id, 'state ' || hash(i // 2) % 9 as state, i % 7 as noise, i as day from range({count}) t(i)"
    )
    return project.load_query(name, sql)


def partial_duplicates(project, name, count):
    versions(project, name, count)
    call = f"onefold.drop_partial_duplicates(source('raw', '{name}'), id='id', order_by='day', ignore=['noise'])"
    (project.folder / f"models/{name}_.sql").write_text(f"{{{{ config(materialized='table') }}}} {{{{ {call} }}}}")
    return [f"{name}_"]


def versioned_source(project, name, count):
    source = versions(project, name, count) | {"id": "id", "updated_at": "day"}
    project.entities[f"{name}_0"] = {"fields": {"state": {"history": True}}, "sources": {"log": source}}
    return [KEYS.format(f"{name}_0")]


def lookup(match):
    def declare(project, name, count):
        records = person_records(count)
        names = pa.table({"name": join(records["first_name"], records["last_name"], separator=" ")})
        project.lookups[f"{name}_0"] = {
            "input": project.load_arrow(f"{name}_input", names[: count // 10]),
            "lookup": project.load_arrow(f"{name}_lookup", names[count // 10 :]),
            "keys": [{"input": "name", "lookup": "name", "match": match}],
            "returns": {"found": "name"},
        }
        return [f"{name}_0"]

    return declare


def passes(algorithm):
    declared = {"algorithm": algorithm, "blocks": [["postcode"]], "compare": {"last_name": {}, "street": {}}}
    return entity(person_records, {"postcode": {}, "last_name": {}, "street": {}}, passes=declared)


def wide(count):
    records = person_records(count)
    extra = {f"c{n}": records[list(PEOPLE_FIELDS)[n % 8]] for n in range(52)}
    return pa.table({name: records[name] for name in PEOPLE_FIELDS} | extra)


def chain(count):
    return pa.table({"a": join("a", np.arange(count) // 2), "b": join("b", (np.arange(count) + 1) // 2)})


def titles(count):
    records = company_records(count)
    return pa.table({"title": join(records["name"], records["street"].fill_null(""), separator=" ")})


PEOPLE = typed(PEOPLE_FIELDS)
one_phone = with_column("phone", lambda _, count: pa.repeat("212 604 1827", count))
common_name = with_column("last_name", lambda names, count: pc.if_else(np.arange(count) % 2 == 0, "Marsh", names))
CARRIED = {f"c{n}": {"match": False} for n in range(52)}
FEATURES = {
    "`drop_partial_duplicates`": partial_duplicates,
    "`updated_at` with `history`, to the keys": versioned_source,
    **{
        f"Keys of type `{kind}`": of_type(kind)
        for kind in ["given_name", "middle_name", *LAYOUTS, "category"]
        if "," not in kind
    },
    **{f"Rule with {title}, to the clusters": by_rule(rule) for title, rule in RULES.items()},
    "Scoring people": entity(person_records, PEOPLE),
    "Scoring companies": entity(company_records, typed(COMPANY_FIELDS)),
    "Scoring company names alone": entity(company_records, typed({"name": "company_name"})),
    "Scoring free text": entity(titles, {"title": {}}),
    **{f"Passes, `{algorithm}`": passes(algorithm) for algorithm in ("vsr", "swoosh")},
    **{f"`keep: {strategy}`, to the golden records": kept(strategy) for strategy in Keep.__args__},
    **{
        f"Lookup, `{match}`": lookup(match)
        for match in ("exact", "ignore_case", "soundex", "levenshtein", "jaro_winkler")
    },
    "Shape: 20 sources, a rule": by_rule(NAME_RULE, sources=20),
    "Shape: 10 entities, a rule": by_rule(NAME_RULE, entities=10),
    "Shape: 60 columns, to the golden records": entity(wide, PEOPLE | CARRIED, NAME_RULE, GOLDEN),
    "Shape: one giant component, a rule": entity(chain, {"a": {}, "b": {}}, {"any_of": ["a", "b"]}, "{}_review"),
    "Shape: identical records, a rule": entity(
        lambda n: person_records(1000).take(np.zeros(n, int)), PEOPLE, {"any_of": ["first_name", "last_name"]}
    ),
    "Shape: identical records, scoring": entity(lambda n: person_records(1000).take(np.zeros(n, int)), PEOPLE),
    "Shape: one phone for all, a rule": entity(one_phone, PEOPLE, {"same": ["phone"]}),
    "Shape: one phone for all, `similar`": entity(
        one_phone, PEOPLE, {"same": ["phone"], "similar": {"email": {"levenshtein": 1}}}
    ),
    "Shape: one family name for half, scoring": entity(common_name, PEOPLE),
}


def measure(titles, count):
    """Seconds by title, from one dbt run."""
    with tempfile.TemporaryDirectory() as folder:
        project = MeasuredProject(folder, threads=1)
        names = {f"feature{number}x": title for number, title in enumerate(titles)}
        models = [model for name, title in names.items() for model in FEATURES[title](project, name, count)]
        project.install()
        project.must("dbt", "run", "--quiet", "--select", *(f"+{model}" for model in models))
        results = json.loads((project.folder / "target/run_results.json").read_bytes())["results"]
    return {t: sum(r["execution_time"] for r in results if name in r["unique_id"]) for name, t in names.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 1_000_000])
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    groups = defaultdict(list)
    for title in FEATURES:
        if not options.words or any(word in title for word in options.words):
            groups[title.split()[0]].append(title)
    print("| Feature | " + " | ".join(f"{size:,} rows" for size in options.sizes) + " |")
    print("|---|" + "--:|" * len(options.sizes))
    for titles in groups.values():
        timings = [measure(titles, size) for size in options.sizes]
        for title in titles:
            print(f"| {title} | " + " | ".join(f"{seconds[title]:.1f} s" for seconds in timings) + " |", flush=True)


if __name__ == "__main__":
    main()
