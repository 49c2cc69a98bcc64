"""Reading a dbt project's settings and vars as dbt does."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

from onefold.errors import OnefoldError


class ProjectVars(NamedTuple):
    values: dict[str, Any]
    """Whether global or under the project's own name."""
    file_name: str


def read_settings(project_dir: Path) -> dict[str, Any]:
    path = project_dir / "dbt_project.yml"
    try:
        return _read_mapping(path)
    except FileNotFoundError:
        raise OnefoldError(f"There is no {path}; run this in your dbt project, or give --project-dir.") from None


def read_vars(project_dir: Path) -> ProjectVars:
    """The vars may be in vars.yml in place of dbt_project.yml, but not in both."""
    settings, path = read_settings(project_dir), project_dir / "vars.yml"
    own = _vars_in(settings, "dbt_project.yml", settings.get("name"))
    content = _read_mapping(path) if path.is_file() else {}
    if misplaced := _onefold_names(content):
        raise OnefoldError(f"dbt reads only what is under `vars:` in vars.yml; move {misplaced[0]} under that key.")
    apart = _vars_in(content, path.name, settings.get("name"))
    if not apart.values:
        return own
    if own.values:
        raise OnefoldError("Both vars.yml and dbt_project.yml have `vars`, which dbt refuses; move them all to one.")
    return apart


def _read_mapping(path: Path) -> dict[str, Any]:
    try:
        content = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise OnefoldError(f"{path} is not valid YAML; mend it here:\n{error}") from None
    return content if isinstance(content, dict) else {}


def _vars_in(content: dict[str, Any], file_name: str, project_name: str | None) -> ProjectVars:
    variables = content.get("vars") or {}
    if not isinstance(variables, dict):
        raise OnefoldError(f"`vars` in {file_name} is {variables!r}; write a mapping of `key: value` lines.")
    scoped = variables.get(project_name)
    return ProjectVars(variables | (scoped if isinstance(scoped, dict) else {}), file_name)


def _onefold_names(mapping: dict[str, Any]) -> list[str]:
    return [name for name in mapping if str(name).startswith("onefold_")]
