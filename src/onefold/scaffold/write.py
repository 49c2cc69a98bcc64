"""Bringing a project's scaffold folder up to date."""

from pathlib import Path
from typing import NamedTuple

from onefold.declaration.base import suggestion
from onefold.declaration.project import VARS, parse_project
from onefold.errors import OnefoldError
from onefold.scaffold.project_vars import read_settings, read_vars
from onefold.scaffold.render import MARK, render


class Changes(NamedTuple):
    write: dict[Path, str]
    delete: list[Path]
    file_count: int
    """How many files the scaffold should have."""


def needed_changes(project_dir: Path) -> Changes:
    settings = read_settings(project_dir)
    variables, file_name = read_vars(project_dir)
    # A path that Jinja computes cannot be known here.
    model_path = next((path for path in settings.get("model-paths", []) if "{{" not in path), "models")
    folder = project_dir / model_path / "onefold"
    paths = (path for path in folder.rglob("*") if path.suffix in (".sql", ".py", ".yml"))
    present = {path: path.read_text("utf-8", errors="replace") for path in paths}
    ours = {path for path, text in present.items() if MARK in text.partition("\n")[0]}

    try:
        project = parse_project(variables)
    except OnefoldError as error:
        raise OnefoldError(str(error).replace("dbt_project.yml", file_name, 1)) from None
    is_declared = project.onefold_entities or project.onefold_lookups
    strays = [name for name in variables if str(name).startswith("onefold_") and name not in VARS]
    if strays and not is_declared:
        raise OnefoldError(f"{file_name} declares nothing but the var {strays[0]}. {suggestion(strays[0], VARS)}")
    wanted = {folder / name: text for name, text in render(project).items()} if is_declared else {}
    if in_the_way := sorted((present.keys() - ours) & wanted.keys()):
        raise OnefoldError(f"{in_the_way[0]} was not written by onefold and is in the way; move or rename it.")
    stale = {path: text for path, text in wanted.items() if present.get(path) != text}
    return Changes(stale, sorted(ours - wanted.keys()), len(wanted))


def apply(changes: Changes) -> None:
    for path in changes.delete:
        path.unlink()
        for folder in path.parents[:2]:
            if not any(folder.iterdir()):
                folder.rmdir()
    for path, text in changes.write.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
