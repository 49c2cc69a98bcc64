"""The dbt package that this installation carries, copied into a project."""

import shutil
from pathlib import Path

import yaml

from onefold.errors import OnefoldError

VENDORED = Path("vendor", "onefold")
INSTALLED = Path("dbt_packages", "onefold")
MARK = "# Copied by `onefold vendor`, which overwrites any edit in this folder."
_DEMO_SETTINGS = ("profile", "vars", "flags", "model-paths", "seed-paths", "test-paths", "analysis-paths")


def package_files() -> dict[Path, str]:
    """The macros, and the package's dbt_project.yml without the demo."""
    python_package = Path(__file__).parent.parent
    # An editable install has the checkout in place of the wheel's copy.
    root = in_wheel if (in_wheel := python_package / "dbt_package").is_dir() else python_package.parent.parent
    settings = yaml.safe_load((root / "dbt_project.yml").read_bytes())
    kept = {key: value for key, value in settings.items() if key not in (*_DEMO_SETTINGS, "models", "seeds")}
    macros = {path.relative_to(root): path.read_text("utf-8") for path in sorted((root / "macros").rglob("*.*"))}
    return {Path("dbt_project.yml"): f"{MARK}\n{yaml.safe_dump(kept, sort_keys=False)}", **macros}


def write_files(folder: Path, files: dict[Path, str]) -> None:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8", newline="\n")


def vendor(project_dir: Path) -> None:
    """Write the copy in vendor/, and renew the one in dbt_packages/ unless that is a symlink."""
    vendored, installed = project_dir / VENDORED, project_dir / INSTALLED
    if vendored.is_symlink() or (vendored.exists() and not _is_copy(vendored)):
        raise OnefoldError(f"{vendored} was not copied by onefold and is in the way; move or rename it.")
    for folder in [vendored, installed] if _is_copy(installed) else [vendored]:
        if folder.exists():
            shutil.rmtree(folder)
        write_files(folder, package_files())


def _is_copy(folder: Path) -> bool:
    settings = folder / "dbt_project.yml"
    return not folder.is_symlink() and settings.is_file() and settings.read_bytes().startswith(MARK.encode())
