"""Opening an entity's results for a command, through the project's dbt profile and adapter."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onefold.errors import OnefoldError

if TYPE_CHECKING:
    from onefold.results.reader import Results


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("entity", help="the entity's name in the declaration")
    parser.add_argument("--project-dir", type=Path, default=Path(), help="the folder of dbt_project.yml")
    parser.add_argument("--profiles-dir", type=Path, help="the folder of profiles.yml, as for dbt")
    parser.add_argument("--target", help="the dbt target to read")


@contextmanager
def opened(options: Namespace) -> Iterator[Results]:
    """The working directory is the project's meanwhile, since paths in a profile are relative to it."""
    try:
        from dbt.adapters.factory import get_adapter_by_type
    except ImportError:
        raise OnefoldError("This command needs dbt; install onefold with its `duckdb` or `spark` extra.") from None

    from onefold.declaration.base import suggestion
    from onefold.engines.connect import engine_of_adapter
    from onefold.results.reader import Results
    from onefold.scaffold.project_vars import read_vars

    read_vars(options.project_dir)  # Raises if the folder is not a dbt project, or dbt would miss its declaration.
    arguments = ["--profiles-dir", str(options.profiles_dir.resolve())] if options.profiles_dir else []
    arguments += ["--target", options.target] if options.target else []
    with chdir(options.project_dir):
        manifest = _parse(arguments)
        relations = {node.name: node.relation_name for node in manifest.nodes.values() if node.resource_type == "model"}
        entities = [name.removesuffix("_golden") for name in relations if name.endswith("_golden")]
        if f"int_{options.entity}__keys" not in relations:
            raise OnefoldError(f"{options.entity!r} is not a scaffolded entity. {suggestion(options.entity, entities)}")
        adapter = get_adapter_by_type(manifest.metadata.adapter_type)
        with adapter.connection_named("onefold"), engine_of_adapter(adapter) as engine:
            yield Results(engine, options.entity, relations.get)
        adapter.cleanup_connections()


def _parse(arguments: list[str]) -> Any:
    from dbt.cli.main import dbtRunner

    parsed = dbtRunner().invoke(["parse", "--log-level", "none", "--no-write-json", *arguments])
    if not parsed.success:
        raise OnefoldError(f"dbt cannot read the project:\n{parsed.exception}")
    return parsed.result
