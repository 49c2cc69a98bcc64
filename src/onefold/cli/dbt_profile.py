"""Reading a plain DuckDB target from profiles.yml, since dbt takes seconds to start. Any other is left to dbt."""

import os
from ast import literal_eval
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from onefold.engines.connect import DuckDBFile

# The keys that are understood here, or that only matter to a build.
PLAIN_KEYS = {
    "type", "path", "database", "schema", "settings", "config_options", "attach",
    "threads", "external_root", "disable_transactions", "keep_open", "module_paths",
}  # fmt: skip
PLAIN_ATTACHMENT_KEYS = {"path", "alias", "read_only"}


class PlainTarget(NamedTuple):
    name: str
    schema: str
    file: DuckDBFile


def environment() -> dict[str, str]:
    """The variables as dbt sees them: the process's own, over those of the nearest .env file."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / ".env").is_file():
            from dotenv import dotenv_values

            listed = {name: value for name, value in dotenv_values(folder / ".env").items() if value is not None}
            return listed | dict(os.environ)
    return dict(os.environ)


def dbt_option(name: str, variables: Mapping[str, str]) -> str | None:
    return variables.get(f"DBT_ENGINE_{name}") or variables.get(f"DBT_{name}")


def plain_target(project: Mapping[str, Any], profiles_dir: Path | None, target: str | None) -> PlainTarget | None:
    """The target of the project in the working directory. None if it needs dbt, which also reports any mistake."""
    try:
        return _read_target(project, profiles_dir, target, environment())
    except Exception:
        return None


def _read_target(
    project: Mapping[str, Any], profiles_dir: Path | None, target: str | None, variables: Mapping[str, str]
) -> PlainTarget | None:
    if dbt_option("PROJECT_DIR", variables):
        return None
    usual = Path() if Path("profiles.yml").exists() else Path.home() / ".dbt"
    folder = Path(profiles_dir or dbt_option("PROFILES_DIR", variables) or usual)
    profiles = yaml.safe_load((folder / "profiles.yml").read_bytes())
    profile = profiles[dbt_option("PROFILE", variables) or _rendered(project["profile"], variables)]
    name = target or dbt_option("TARGET", variables) or _rendered(profile.get("target", "default"), variables)
    if not set(profile["outputs"][name]) <= PLAIN_KEYS:
        return None
    output = _rendered(profile["outputs"][name], variables)
    attached = output.get("attach") or []
    if output["type"] != "duckdb" or not all(set(each) <= PLAIN_ATTACHMENT_KEYS for each in attached):
        return None
    if not all(_is_local_file(each["path"]) for each in (output, *attached)):
        return None
    file = DuckDBFile(
        output["path"],
        output.get("config_options") or {},
        output.get("settings") or {},
        [(each["path"], each.get("alias")) for each in attached],
    )
    return PlainTarget(name, output.get("schema", "main"), file)


def _is_local_file(path: str) -> bool:
    """Not `:memory:`, `md:` or a URL. A Windows drive is local."""
    return ":" not in path.removeprefix(Path(path).drive)


def _rendered(value: Any, variables: Mapping[str, str]) -> Any:
    """Raises at any Jinja beyond `env_var` and its filters."""
    if isinstance(value, dict):
        return {key: _rendered(each, variables) for key, each in value.items()}
    if isinstance(value, list):
        return [_rendered(each, variables) for each in value]
    if not isinstance(value, str) or "{" not in value:
        return value

    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    def env_var(name: str, default: Any = None) -> Any:
        return variables[name] if default is None else variables.get(name, default)

    jinja = SandboxedEnvironment(undefined=StrictUndefined)
    jinja.filters |= dict.fromkeys(["as_text", "as_number", "as_bool"], str)
    text = jinja.from_string(value).render(env_var=env_var)
    return literal_eval(text) if "as_number" in value or "as_bool" in value else text
