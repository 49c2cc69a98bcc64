"""How often `onefold match` names the entity that the next build gives a record, and how long it takes.

    python benchmarks/match.py agreement [folder of a labelled set ...] [--no-source]
    python benchmarks/match.py speed [--records 1000000] [--kind people]

Both hold 1,000 random records out of a real dbt build, and match each under its own source. `agreement` then builds
again with all of them.
"""

import argparse
import resource
import tempfile
import time
from argparse import Namespace
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import yaml
from generate import KINDS, SOURCES
from measured import MeasuredProject

from onefold.cli import warehouse
from onefold.errors import OnefoldError
from onefold.results.match import Matcher

SEED, HELD_OUT = 17, 1000
PEOPLE_RULES = [
    {"name": "email", "same": ["email"], "unless_different": ["first_name"]},
    {"name": "name_and_birth", "same": ["first_name", "last_name", "born_on"]},
    {"name": "phone", "same": ["phone"], "similar": {"first_name": {"levenshtein": 1}}, "max_shared": 5},
    {"name": "at_home", "same": ["first_name", "street"], "one_to_one": True},
]
COMPANY_RULES = [
    {"name": "two_contacts", "any_of": ["domain", "phone", "street"], "at_least": 2, "unless_different": ["name"]},
    {"name": "name", "same": ["postcode"], "similar": {"name": {"jaro_winkler": 0.95}}},
]
PASSES = {
    "algorithm": "swoosh",
    "blocks": [["postcode"], ["born_on"]],
    "compare": {"first_name": "jaro_winkler", "last_name": "jaro_winkler", "street": "levenshtein"},
}
GENERATED = {
    "people": ("people", {}),
    "people_rules": ("people", {"rules": PEOPLE_RULES, "scoring": False}),
    "people_rules_scoring": ("people", {"rules": PEOPLE_RULES, "scoring": True}),
    "people_passes": ("people", {"passes": PASSES}),
    "companies": ("companies", {}),
    "companies_rules_scoring": ("companies", {"rules": COMPANY_RULES, "scoring": True}),
}


class Trial:
    """An entity's declaration and records, some of which are held out."""

    def __init__(self, name, declared, records):
        self.name, self.declared, self.records = name, declared, records
        self.is_held = np.random.default_rng(SEED).permutation(len(records)) < HELD_OUT
        self.held = records.filter(self.is_held).to_pylist()

    @classmethod
    def generated(cls, name, count):
        kind, more = GENERATED[name]
        generate, types, _ = KINDS[kind]
        declared = {"fields": {field: {"type": own} for field, own in types.items()}} | more
        return cls(name, declared | {"sources": {source: {} for source in SOURCES}}, generate(count, SEED))

    @classmethod
    def of_set(cls, folder):
        declared = yaml.safe_load((folder / "entity.yml").read_text("utf-8"))
        return cls(folder.name, declared, pq.read_table(folder / "records.parquet"))

    def load(self, project, with_held):
        records, sources = self.records if with_held else self.records.filter(~self.is_held), {}
        for source, options in self.declared["sources"].items():
            table = project.load_arrow(f"{self.name}__{source}", records.filter(pc.field("source") == source))
            sources[source] = options | table | {"id": "record_id"}
        project.entities[self.name] = self.declared | {"sources": sources, "max_change": {"share": 1}}

    def values(self, record):
        return {name: [str(record[name])] for name in self.declared["fields"] if record.get(name) is not None}


def build(project, trials, with_held):
    for trial in trials:
        trial.load(project, with_held)
    project.install()
    project.must("dbt", "run", "--select", *(f"+{trial.name}_crosswalk" for trial in trials))


def prepared(project, trial):
    options = Namespace(entity=trial.name, project_dir=project.folder, profiles_dir=None, target=None)
    with warehouse.opened(options) as results:
        matcher = Matcher(results)
        matcher.prepare()
    return matcher


def answers(matcher, trial, names_source=True):
    """For each held record, the entity ids; and its wall and processor milliseconds."""
    found, times = [], []
    for record in trial.held:
        started = np.array([time.perf_counter(), time.process_time()])
        try:
            matches = matcher.match(trial.values(record), record["source"] if names_source else None)
        except OnefoldError:
            matches = []
        times.append(1000 * ([time.perf_counter(), time.process_time()] - started))
        found.append([match.entity_id for match in matches])
    return found, np.array(times)


def entity_ids(project, trial):
    rows = project.query(f"select source_name, record_id, entity_id from {trial.name}_crosswalk")
    return {(source, record_id): entity_id for source, record_id, entity_id in rows}


def agreed(trial, found, before, after):
    """For each held record, whether the next build gives it an id that `match` named, or a new id if it named none."""
    known = set(before.values())
    given = [after[record["source"], str(record["record_id"])] for record in trial.held]
    return [own in named if own in known else not named for own, named in zip(given, found, strict=True)]


def agreement(project, options):
    trials = [*(Trial.generated(name, options.records) for name in GENERATED), *map(Trial.of_set, options.sets)]
    build(project, trials, with_held=False)
    asked = [(entity_ids(project, own), answers(prepared(project, own), own, options.source)[0]) for own in trials]
    build(project, trials, with_held=True)
    print("| Data | Records | Join an entity | Agree |\n|---|--:|--:|--:|")
    for trial, (before, found) in zip(trials, asked, strict=True):
        count = sum(agreed(trial, found, before, entity_ids(project, trial)))
        print(f"| {trial.name} | {len(trial.records):,} | {sum(map(bool, found))} | {count} |")


def speed(project, options):
    trial = Trial.generated(options.kind, options.records)
    build(project, [trial], with_held=False)
    commands = []
    for record in trial.held[:5]:
        words = [f"{name}={own[0]}" for name, own in trial.values(record).items()]
        started = np.array([time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])])
        project.must("onefold", "match", trial.name, "--json", *words)
        commands.append([time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])] - started)
    started = np.array([time.perf_counter(), time.process_time()])
    matcher = prepared(project, trial)
    preparing = [time.perf_counter(), time.process_time()] - started
    times = answers(matcher, trial)[1]
    print("| | Wall | Processor |\n|---|--:|--:|")
    print("| The command, median of 5 | {:.1f} s | {:.1f} s |".format(*np.median(commands, axis=0)))
    print("| Opening and `prepare()` | {:.1f} s | {:.1f} s |".format(*preparing))
    for title, percent in (("median", 50), ("95th percentile", 95)):
        print("| `match()`, {} | {:.0f} ms | {:.0f} ms |".format(title, *np.percentile(times, percent, axis=0)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["agreement", "speed"])
    parser.add_argument("sets", type=Path, nargs="*", help="folders as accuracy.py reads them")
    parser.add_argument("--records", type=int, help="generated; by default 50,000 for agreement and 1M for speed")
    parser.add_argument("--kind", choices=GENERATED, default="people", help="the data for `speed`")
    parser.add_argument("--no-source", dest="source", action="store_false", help="for `agreement`, name no source")
    options = parser.parse_args()
    options.records = options.records or (1_000_000 if options.measure == "speed" else 50_000)
    with tempfile.TemporaryDirectory() as folder:
        (speed if options.measure == "speed" else agreement)(MeasuredProject(folder), options)


if __name__ == "__main__":
    main()
