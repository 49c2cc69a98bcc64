"""The seed that takes an entity's overrides or corrections, and what to do if there is none fit for it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from onefold.errors import OnefoldError
from onefold.plan.columns import SIDE_TABLES, find_column
from onefold.results.reader import Results
from onefold.stewardship.sheet import Sheet

TEXT_TYPE = re.compile(r"varchar|string|text|character varying", re.IGNORECASE)
# dbt guesses the type of any other column, and would turn 007 into 7.
ALWAYS_TEXT = ("left_record_id", "right_record_id", "record_id", "value")


@dataclass(frozen=True)
class Seed:
    """A seed of the project itself, with its dbt config."""

    name: str
    path: Path
    delimiter: str = ","
    column_types: dict[str, str] = field(default_factory=dict)
    full_refresh: bool = False
    text_type: str = "varchar"
    """What the warehouse calls text."""


class SetupError(OnefoldError):
    """Its message is a sentence, a blank line, and the files to add."""


def missing_seed(results: Results, table: str, folder: str, text_type: str) -> SetupError:
    name, columns = f"{results.name}_{table}", SIDE_TABLES[table]
    if declared := getattr(results.entity, table):
        held = ".".join(declared.ref or declared.source or ())
        cause = f"The {table} of {results.name} are in {held}, which is not a seed of this project. To save them here, "
        cause += "move its rows to a seed as below, and run `dbt build`."
        name += "_seed" * (held == name)
    else:
        cause = f"{results.name} declares no {table}, so there is nowhere to save one. Add this, and run `dbt build`."
    return SetupError(f"""\
{cause}

# Under {results.name}, in onefold_entities
{table}: {{ref: {name}}}

# {folder}/{name}.csv
{",".join(columns)}

# {folder}/_{name}.yml
{_properties(name, columns, text_type)}""")


def require_text(results: Results, table: str, seed: Seed, sheet: Sheet) -> None:
    """Raises if dbt would alter a saved row, or fail to load it."""
    built, titles = results.step(table), [sheet.header[place] for place in sheet.places]
    for column, title in zip(SIDE_TABLES[table], titles, strict=True):
        # Without `full_refresh` dbt keeps the table, and a seed that had no rows was given integers.
        stored = find_column(built, column)
        may_hold_text = seed.full_refresh or not stored or built.type_of(built.quote(stored)).kind == "text"
        if not may_hold_text or (column in ALWAYS_TEXT and not TEXT_TYPE.match(seed.column_types.get(title, ""))):
            config = _properties(seed.name, titles, seed.text_type)
            raise SetupError(
                f"dbt does not load {title} of {seed.path.name} as text, so 007 could become 7. Give the seed this "
                f"config in a YAML file beside it, and run `dbt build`.\n\n{config}"
            )


def _properties(name: str, columns: list[str], text_type: str) -> str:
    return f"""\
seeds:
  - name: {name}
    config:
      full_refresh: true
      column_types:
""" + "\n".join(f"        {column}: {text_type}" for column in columns)
