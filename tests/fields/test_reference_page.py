"""Every example in docs/field-types.md holds."""

import re
from pathlib import Path
from typing import get_args

import pytest
import yaml
from keys.keyed import keys_of, outcomes

from onefold.declaration.field import TypeName
from onefold.fields.registry import FIELD_TYPES

PAGE = (Path(__file__).parents[2] / "docs" / "field-types.md").read_text("utf-8")
TABLES = {
    heading.split("|")[1].strip(" `"): [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]
    for heading, _, *rows in (table.splitlines() for table in re.findall(r"(?m)(?:^\|.*\n)+", PAGE))
}
DECLARATIONS = [heading for heading in TABLES if heading.startswith("{")]


@pytest.mark.parametrize("declaration", DECLARATIONS)
def test_examples(declaration):
    examples = [(value, row[1].strip("`")) for row in TABLES[declaration] for value in re.findall("`(.+?)`", row[0])]
    values = [value for value, _ in examples]
    assert examples
    assert list(zip(values, outcomes(yaml.safe_load(declaration), values), strict=True)) == examples


def test_every_type_has_examples():
    assert {yaml.safe_load(heading)["type"] for heading in DECLARATIONS} == set(FIELD_TYPES) == set(get_args(TypeName))


def test_full_names_and_parts_derive_each_other():
    rows = [[cell.strip("`") or None for cell in row] for row in TABLES["Full name"]]
    full, given, middle, family = map(list, zip(*rows, strict=True))
    fields = {name: {"type": f"{name}_name"} for name in ("full", "given", "middle", "family")}
    nothing = [None] * len(rows)
    split = keys_of(fields, full=full, given=nothing, middle=nothing, family=nothing)
    assert (split["given"], split["middle"], split["family"]) == (given, middle, family)
    assert keys_of(fields, full=nothing, given=given, middle=middle, family=family)["full"] == split["full"]
