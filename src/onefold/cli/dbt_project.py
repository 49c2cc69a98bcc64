"""Having dbt read the project in the working directory, for a command."""

from argparse import Namespace
from collections.abc import Collection
from typing import Any

from onefold.errors import OnefoldError


def profile_arguments(options: Namespace) -> list[str]:
    """For dbt. Call it before the working directory changes."""
    arguments = ["--profiles-dir", str(options.profiles_dir.resolve())] if options.profiles_dir else []
    return arguments + (["--target", options.target] if options.target else [])


def invoke(arguments: list[str], manifest: Any = None) -> Any:
    """The result of a dbt command, which prints nothing and leaves the project's manifest.json as it is."""
    try:
        from dbt.cli.main import dbtRunner
    except ImportError:
        raise OnefoldError("This command needs dbt; install onefold with its `duckdb` or `spark` extra.") from None

    outcome = dbtRunner(manifest).invoke([*arguments, "--log-level", "none", "--no-write-json"])
    if outcome.exception:
        raise OnefoldError(f"dbt cannot read the project:\n{outcome.exception}")
    return outcome.result


def adapter_of(manifest: Any) -> Any:
    """The one that the last command made."""
    from dbt.adapters.factory import get_adapter_by_type

    return get_adapter_by_type(manifest.metadata.adapter_type)


def entities_among(models: Collection[str]) -> list[str]:
    names = (model.removesuffix("_golden") for model in models if model.endswith("_golden"))
    return sorted(name for name in names if f"int_{name}__keys" in models)


def require_entity(name: str, models: Collection[str]) -> None:
    from onefold.declaration.base import suggestion

    if name not in (entities := entities_among(models)):
        raise OnefoldError(f"{name!r} is not a scaffolded entity. {suggestion(name, entities)}")
