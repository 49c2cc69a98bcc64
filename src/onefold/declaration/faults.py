"""Pydantic's findings, worded for someone editing YAML."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import ErrorDetails

from onefold.declaration.base import suggestion

Schema = dict[str, Any]
EXPECTED = {
    "dict_type": "a mapping of `key: value` lines",
    "model_type": "a mapping of `key: value` lines",
    "list_type": "a list, such as [a, b]",
    "tuple_type": "a list, such as [a, b]",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
}


def describe(fault: ErrorDetails, schema: Schema) -> Iterator[str]:
    """One line for each thing that is wrong: its path, the cause and the cure."""
    kind, given = fault["type"], fault["input"]
    path, keys = _follow(fault["loc"], schema)
    if kind == "value_error":
        # A validator of a whole block starts each line with the path inside the block.
        for line in str(fault["ctx"]["error"]).splitlines():
            yield (path + line if line.startswith(".") else f"{path}: {line}").lstrip(".")
        return
    if kind == "extra_forbidden":
        cause = f"unknown key. {suggestion(fault['loc'][-1], keys)}"
    elif kind == "missing":
        cause = "missing; add it"
    elif kind == "literal_error":
        allowed = re.findall(r"'([^']*)'", fault["ctx"]["expected"])
        cause = f"{given!r} is not known. {suggestion(given, allowed)}"
    elif kind in ("string_type", "invalid_key") and isinstance(given, bool):
        cause = f"YAML read a bare word such as NO, on or yes as {str(given).lower()}; put it in quotes"
    elif kind == "string_type" and not isinstance(given, dict | list | None):
        cause = f"text is expected; put {given} in quotes"
    elif kind in EXPECTED:
        cause = f"found {given!r:.60}; write {EXPECTED[kind]}"
    else:
        cause = f"{fault['msg']}; found {given!r:.60}"
    yield f"{path.lstrip('.')}: {cause}"


def _follow(location: tuple[int | str, ...], root: Schema) -> tuple[str, list[str]]:
    """The path as the user wrote it, and the keys allowed beside its last step."""
    path, here = "", [root]
    keys: list[str] = []
    for step in location:
        options = [option for schema in here for option in _alternatives(schema, root)]
        keys = [key for option in options for key in option.get("properties", {})]
        # Pydantic also puts "[key]" and the names of a union's members on the path.
        names_a_type = isinstance(step, str) and (step in root["$defs"] or "[" in step or step == "str")
        if step == "[key]" or (names_a_type and any(map(_is_union, here))):
            continue
        path += f"[{step}]" if isinstance(step, int) else f".{step}"
        inner = [o.get("properties", {}).get(step) or o.get("additionalProperties") or o.get("items") for o in options]
        here = [schema for schema in inner if isinstance(schema, dict)]
    return path, keys


def _is_union(schema: Schema) -> bool:
    return sum(option.get("type") != "null" for option in schema.get("anyOf", [])) > 1


def _alternatives(schema: Schema, root: Schema) -> Iterator[Schema]:
    if "$ref" in schema:
        yield root["$defs"][schema["$ref"].rpartition("/")[2]]
    for option in schema.get("anyOf", []):
        yield from _alternatives(option, root)
    yield schema
