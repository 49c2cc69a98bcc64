"""A JSON Schema of dbt_project.yml, generated from the parser's own models."""

import ast
import inspect
from itertools import pairwise
from typing import Any, get_args

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import BeforeValidatorFunctionSchema, ModelSchema

from onefold.declaration.base import Block
from onefold.declaration.faults import Schema
from onefold.declaration.passes import Comparison
from onefold.declaration.project import Project


class _WithShorthands(GenerateJsonSchema):
    """The parser expands shorthands before it checks types, so the types alone would refuse them."""

    def function_before_schema(self, schema: BeforeValidatorFunctionSchema) -> Schema:
        expanded = super().function_before_schema(schema)
        match schema["function"]["function"].__name__:
            case _ if expanded.get("type") == "array":
                return {"anyOf": [expanded["items"], expanded]}
            case "_as_text":
                return {"type": ["string", "number"]}
            case "_under_their_own_names":
                return {"anyOf": [expanded, {"type": ["string", "array"], "items": {"type": "string"}}]}
            case "_bare_key_is_empty":
                return _also(expanded, "null")
            case "_bare_column":
                return _also(expanded, "string")
            case "_bare_soundex":
                return _also(expanded, "string") | {"pattern": "^soundex$"}
            case "_bare_measure":
                measures = get_args(Comparison.model_fields["measure"].annotation)
                return _also(expanded, "string") | {"pattern": f"^({'|'.join(measures)})$"}
            case "_scoring_switch":
                expanded["properties"]["scoring"]["anyOf"].insert(0, {"type": "boolean"})
        return expanded

    def model_schema(self, schema: ModelSchema) -> Schema:
        described, block = super().model_schema(schema), schema["cls"]
        for name, docstring in _attribute_docstrings(block).items():
            described["properties"][block.model_fields[name].alias or name]["description"] = docstring
        return described

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _attribute_docstrings(block: type) -> dict[str, str]:
    """Pydantic's `use_attribute_docstrings` would read them on import, and so slow every dbt command."""
    found = {}
    for owner in (base for base in block.__mro__ if issubclass(base, Block)):
        (definition,) = ast.parse(inspect.getsource(owner)).body
        for statements in pairwise(ast.iter_child_nodes(definition)):
            match statements:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(docstring))):
                    found[name] = docstring
    return found


def _also(schema: Schema, kind: str) -> Schema:
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return schema | {"type": [*kinds, kind]}


def project_schema() -> Schema:
    """Only onefold's vars are described, whether global or under the project's name. All else may be anything."""
    generated = Project.model_json_schema(schema_generator=_WithShorthands)
    declaration = {"properties": generated["properties"]}
    return {
        "$schema": _WithShorthands.schema_dialect,
        "title": "onefold's declaration in dbt_project.yml",
        "properties": {"vars": declaration | {"additionalProperties": declaration}},
        "$defs": generated["$defs"],
    }
