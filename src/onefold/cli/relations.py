"""The SQL name of each model's table in the project of the working directory: as last parsed, or from a new parse."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from onefold.cli.dbt_profile import dbt_option, environment
from onefold.cli.dbt_project import adapter_of, invoke

# What a command's own parse found. dbt's manifest.json is not renewed, since `--state` may compare against it.
NOTE = "onefold_relations.json"
PROJECT_FILES = ["dbt_project.yml", "vars.yml", "packages.yml", "dependencies.yml", "package-lock.yml"]
NAMING_MACROS = {f"generate_{part}_name" for part in ("database", "schema", "alias")}


class Relations(NamedTuple):
    names: dict[str, str]
    """By model."""
    parsed_at: float
    depend_on_environment: bool


def remembered(project: Mapping[str, Any]) -> Iterator[dict[str, str]]:
    """The names from each earlier parse that no edit has followed. They may be another target's."""
    if "env_var" in str([project.get(key) for key in ("models", "model-paths", "macro-paths", "target-path")]):
        return
    edited_at, folder = _last_edit(project), _target_folder(project)
    for name, read in ((NOTE, lambda note: Relations(**note)), ("manifest.json", _in_manifest)):
        try:
            found = read(json.loads((folder / name).read_bytes()))
        except OSError, ValueError, LookupError, TypeError:
            continue
        if found.parsed_at > edited_at and not found.depend_on_environment:
            yield found.names


def parsed(project: Mapping[str, Any], arguments: list[str]) -> tuple[dict[str, str], Any]:
    """The names, and the adapter that dbt has made for the target."""
    started = time.time()
    manifest = invoke(["parse", *arguments])
    found = _relations(map(vars, manifest.nodes.values()), map(vars, manifest.macros.values()), started)
    _write_note(found, _target_folder(project) / NOTE)
    return found.names, adapter_of(manifest)


def _in_manifest(manifest: dict[str, Any]) -> Relations:
    started = datetime.fromisoformat(manifest["metadata"]["invocation_started_at"]).timestamp()
    return _relations(iter(manifest["nodes"].values()), iter(manifest["macros"].values()), started)


def _relations(nodes: Iterator[dict[str, Any]], macros: Iterator[dict[str, Any]], parsed_at: float) -> Relations:
    names = {node["name"]: node["relation_name"] for node in nodes if node["resource_type"] == "model"}
    by_id = {macro["unique_id"]: macro for macro in macros}
    naming = [unique_id for unique_id, macro in by_id.items() if macro["name"] in NAMING_MACROS]
    for unique_id in naming:
        called = by_id[unique_id]["depends_on"]
        naming += [
            other
            for other in (called["macros"] if isinstance(called, dict) else called.macros)
            if other in by_id and other not in naming
        ]
    return Relations(names, parsed_at, any("env_var" in by_id[unique_id]["macro_sql"] for unique_id in naming))


def _write_note(relations: Relations, path: Path) -> None:
    text = json.dumps(relations._asdict(), ensure_ascii=False)
    secrets = (value for name, value in environment().items() if name.startswith("DBT_ENV_SECRET") and value)
    if not any(secret in text for secret in secrets):
        # The note only saves time, and a project may be read-only.
        with suppress(OSError):
            path.write_text(text, "utf-8")


def _target_folder(project: Mapping[str, Any]) -> Path:
    return Path(dbt_option("TARGET_PATH", environment()) or project.get("target-path") or "target")


def _last_edit(project: Mapping[str, Any]) -> float:
    """Of the files that can name a table. A folder's own time shows that a file has gone."""
    folders = [*project.get("model-paths", ["models"]), *project.get("macro-paths", ["macros"])]
    # The repository's own project chooses its folders with Jinja.
    folders = [Path(folder) for folder in ("models", "macros", *folders)]
    paths = [*map(Path, PROJECT_FILES), *folders, *(path for folder in set(folders) for path in folder.rglob("*"))]
    return max(path.stat().st_mtime for path in paths if path.exists())
