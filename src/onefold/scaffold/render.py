"""The files that a project needs, from the names of its entities, sources and lookups alone.

Each YAML file in nodes/ lists the models of one stage; a column is described once, under `columns` of any of them.
A model or test with `when` exists only if the declaration uses that feature, and others name it in `optional_refs`.
A model with `has_fields` also lists the declared fields, after its first column.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import yaml

from onefold import __version__
from onefold.declaration.entity import HIERARCHY_COLUMNS
from onefold.declaration.project import Project
from onefold.errors import OnefoldError
from onefold.scaffold.features import enabled_if, refs_hook
from onefold.scaffold.field_columns import with_fields

MARK = "Written by `onefold scaffold`, which overwrites any edit."
OUTPUT_COLOUR = "#b8860b"
Spec = dict[str, Any]


class Node(NamedTuple):
    spec: Spec
    names: dict[str, Any]
    """What stands for {entity}, {source} and the like in the spec."""

    @property
    def name(self) -> str:
        return self.spec["name"].format_map(self.names)

    @property
    def owner(self) -> str:
        """The entity or lookup that the model belongs to; empty for the project's own models."""
        return self.names.get("entity") or self.names.get("lookup") or ""

    @property
    def var(self) -> str:
        """The var that declares the owner."""
        return "onefold_lookups" if "lookup" in self.names else "onefold_entities"


class _Dumper(yaml.CSafeDumper):
    """Writes a text of several lines as a block."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


@cache
def _specs() -> tuple[list[Spec], dict[str, str]]:
    stages = sorted((files(__package__) / "nodes").iterdir(), key=lambda path: path.name)
    loaded = [yaml.load(path.read_text("utf-8"), yaml.CSafeLoader) for path in stages]
    columns = {name: text for stage in loaded for name, text in stage.get("columns", {}).items()}
    return [spec for stage in loaded for spec in stage.get("nodes", [])], columns


def _nodes(project: Project) -> Iterator[Node]:
    scopes: dict[str, list[dict[str, Any]]] = {"project": [{}], "entity": [], "source": [], "pair": []}
    scopes["lookup"] = [{"lookup": name} for name in sorted(project.onefold_lookups)]
    for name, entity in sorted(project.onefold_entities.items()):
        # Sorted, so that changing the order of trust changes no file.
        sources = sorted(entity.sources)
        names = {"entity": name, "sources": json.dumps(sources)}
        scopes["entity"].append(names)
        scopes["source"] += [names | {"source": source} for source in sources]
        scopes["pair"] += [names | {"left": a, "right": b} for a, b in combinations_with_replacement(sources, 2)]
    for spec in _specs()[0]:
        for scope in scopes[spec.get("per", "entity")]:
            yield Node(spec, scope | {"digest": "{digest}"})


def _python_model(node: Node) -> str:
    lines = [f"dbt.config({node.spec['config']})"] if "config" in node.spec else []
    arguments = ["dbt", "session", json.dumps(node.spec["python"])]
    for argument, pattern in node.spec.get("refs", {}).items():
        if "{source}" in pattern:
            sources = json.loads(node.names["sources"])
            lines += [f'{argument}_{s} = dbt.ref("{pattern.format_map(node.names | {"source": s})}")' for s in sources]
            entries = "".join(f'\n            "{source}": {argument}_{source},' for source in sources)
            arguments.append(f"{argument}={{{entries}\n        }}")
        else:
            lines.append(f'{argument} = dbt.ref("{pattern.format_map(node.names)}")')
            arguments.append(f"{argument}={argument}")
    for argument, pattern in node.spec.get("optional_refs", {}).items():
        lines.append(f'{argument} = optional_ref(dbt, "{pattern.format_map(node.names)}")')
        arguments.append(f"{argument}={argument}")
    for argument, text in node.spec.get("arguments", {}).items():
        arguments.append(f"{argument}={json.dumps(text.format_map(node.names))}")
    for switch in node.spec.get("switches", {}):
        lines.append(f'{switch} = dbt.config.meta_get("{switch}")')
        arguments.append(f"{switch}={switch}")
    imports = f"from onefold.dbt import {'optional_ref, run' if 'optional_refs' in node.spec else 'run'}"
    body = "".join(f"    {line}\n" for line in lines)
    call = "".join(f"        {argument},\n" for argument in arguments)
    return f"# {MARK}\n{imports}\n\n\ndef model(dbt, session):\n{body}    return run(\n{call}    )\n"


def _model_files(nodes: list[Node]) -> dict[str, str]:
    written = {}
    for node in nodes:
        stem = "/".join(part for part in (node.owner, node.spec.get("folder"), node.name) if part)
        if "python" in node.spec:
            written[f"{stem}.py"] = _python_model(node)
        else:
            written[f"{stem}.sql"] = f"{{# {MARK} #}}\n{{{{ onefold.{node.spec['sql'].format_map(node.names)} }}}}\n"
    return written


def _filled(value: Any, names: dict[str, Any]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return [_filled(inner, names) for inner in value]
    return value.format_map(names) if isinstance(value, str) else value


def _config(node: Node) -> Spec:
    spec = node.spec
    config = {"materialized": spec.get("materialized", "table" if "python" in spec else "view")}
    config["tags"] = ["onefold", *([node.owner] if node.owner else [])]
    if "on_schema_change" in spec:
        config["on_schema_change"] = spec["on_schema_change"]
    if feature := spec.get("when"):
        config["enabled"] = enabled_if(node.var, node.owner, feature)
    if node.owner and not node.name.startswith(("base_", "stg_", "int_")):
        config["docs"] = {"node_color": OUTPUT_COLOUR}
    if switches := spec.get("switches"):
        config["meta"] = {name: f"{{{{ var('{var}', false) | as_bool }}}}" for name, var in switches.items()}
    if "python" in spec:
        config["pre_hook"] = ["{{ onefold.allow_clone() }}"]
    hooks = []
    if optional := spec.get("optional_refs"):
        feature_of = {other["name"]: other["when"] for other in _specs()[0] if "when" in other}
        features = {pattern.format_map(node.names): feature_of[pattern] for pattern in optional.values()}
        hooks.append(refs_hook(node.var, node.owner, features))
    if hook := spec.get("post_hook"):
        hooks.append(f"{{{{ onefold.{hook.format_map(node.names)} }}}}")
    return config | ({"post_hook": hooks} if hooks else {})


def _data_test(node: Node, test: Spec) -> Spec:
    ((macro, settings),) = _filled(test, node.names).items()
    if feature := settings.pop("when", None):
        settings.setdefault("config", {})["enabled"] = enabled_if(node.var, node.owner, feature)
    return {macro: settings}


def _columns(node: Node) -> list[Spec] | str:
    def described(listed: Iterable[str | Spec]) -> list[Spec]:
        columns = [{"name": c} if isinstance(c, str) else _filled(c, node.names) for c in listed]
        return [{"name": c["name"], "description": _specs()[1].get(c["name"])} | c for c in columns]

    own = described(node.spec.get("columns", []))
    return with_fields(node.var, node.owner, own, described(HIERARCHY_COLUMNS)) if node.spec.get("has_fields") else own


def _properties(node: Node) -> Spec:
    spec = node.spec
    properties = {
        "name": node.name,
        "description": spec["description"].format_map(node.names),
        "config": _config(node),
        "data_tests": [_data_test(node, test) for test in spec.get("data_tests", [])],
        "columns": _columns(node),
    }
    return {key: value for key, value in properties.items() if value}


def _digest(models: dict[str, str]) -> str:
    return f"{__version__}+{hashlib.sha256(json.dumps(models, sort_keys=True).encode()).hexdigest()[:12]}"


def digest(project: Project) -> str:
    """The version and a hash of the model files. It is written into one of them, so a build can tell they are stale."""
    return _digest(_model_files(list(_nodes(project))))


def render(project: Project) -> dict[str, str]:
    """The text of each file, by its path inside the scaffold's folder."""
    nodes = list(_nodes(project))
    for name, count in Counter(node.name.lower() for node in nodes).items():
        if count > 1:
            raise OnefoldError(f"Two models would be named {name}; rename one of the entities or lookups behind it.")
    models = _model_files(nodes)
    stamp = _digest(models)
    written = {path: text.replace("{digest}", stamp) for path, text in models.items()}
    for owner in dict.fromkeys(node.owner for node in nodes):
        properties = {"models": [_properties(node) for node in nodes if node.owner == owner]}
        text = yaml.dump(properties, Dumper=_Dumper, sort_keys=False, width=116)
        written[f"{owner}/_{owner}__models.yml" if owner else "_onefold__models.yml"] = f"# {MARK}\n{text}"
    return written
