"""Labelled records of several kinds, made from a seed.

    python benchmarks/generate.py people 100000 sets/households

writes a folder that accuracy.py can read. Every column is text, and `entity` is the label.
"""

import argparse
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import yaml

# The scripts import this file from its own folder, and the tests from the repository's root.
sys.path.append(str(Path(__file__).resolve().parent.parent))
from benchmarks.generators.chains import CHAIN_FIELDS, chains
from benchmarks.generators.colleagues import COLLEAGUE_FIELDS, colleagues
from benchmarks.generators.companies import COMPANY_FIELDS, companies
from benchmarks.generators.dice import SOURCES, Dice, join
from benchmarks.generators.family_name_first import FAMILY_NAME_FIRST_FIELDS, family_name_first
from benchmarks.generators.flats import FLAT_FIELDS, flats
from benchmarks.generators.funds import FUND_FIELDS, funds
from benchmarks.generators.people import PEOPLE_FIELDS, people
from benchmarks.generators.products import PRODUCT_FIELDS, products

__all__ = ["COMPANY_FIELDS", "KINDS", "PEOPLE_FIELDS", "SOURCES", "Dice", "companies", "join", "people", "write_set"]

# Each generator, the types of its fields, and the entity's `kind` where it is declared.
KINDS = {
    "people": (people, PEOPLE_FIELDS, None),
    "companies": (companies, COMPANY_FIELDS, None),
    "colleagues": (colleagues, COLLEAGUE_FIELDS, "person"),
    "chains": (chains, CHAIN_FIELDS, "site"),
    "funds": (funds, FUND_FIELDS, "company"),
    "flats": (flats, FLAT_FIELDS, "address"),
    "family_name_first": (family_name_first, FAMILY_NAME_FIRST_FIELDS, "person"),
    "products": (products, PRODUCT_FIELDS, "thing"),
}


def write_set(records: pa.Table, field_types: dict[str, str], folder: Path, kind: str | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(records.drop_columns("entity"), folder / "records.parquet")
    pq.write_table(records.select(["source", "record_id", "entity"]), folder / "truth.parquet")
    fields = {name: {"type": type_name} for name, type_name in field_types.items()}
    entity = ({"kind": kind} if kind else {}) | {"fields": fields, "sources": {source: {} for source in SOURCES}}
    (folder / "entity.yml").write_text(yaml.safe_dump(entity, sort_keys=False))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--distinct", action="store_true", help="one record per entity")
    options = parser.parse_args()
    generate, field_types, kind = KINDS[options.kind]
    write_set(generate(options.count, options.seed, not options.distinct), field_types, options.folder, kind)
