"""Opening an entity's results for a command, through the project's dbt profile.

dbt takes seconds to start, so it is left out where the target is a plain DuckDB file and the project is as last parsed.
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onefold.cli.dbt_project import profile_arguments, require_entity
from onefold.errors import OnefoldError

if TYPE_CHECKING:
    from onefold.cli.dbt_profile import PlainTarget
    from onefold.engines import Engine
    from onefold.results.reader import Results


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("entity", help="the entity's name in the declaration")
    parser.add_argument("--project-dir", type=Path, default=Path(), help="the folder of dbt_project.yml")
    parser.add_argument("--profiles-dir", type=Path, help="the folder of profiles.yml, as for dbt")
    parser.add_argument("--target", help="the dbt target to read")


@contextmanager
def opened(options: Namespace) -> Iterator[Results]:
    """The working directory is the project's meanwhile, since paths in a profile are relative to it."""
    from onefold.cli import relations
    from onefold.cli.dbt_profile import plain_target
    from onefold.engines.connect import engine_of_adapter, engine_of_file
    from onefold.results.reader import Results
    from onefold.scaffold.project_vars import read_settings, read_vars

    read_vars(options.project_dir)  # Raises if the folder is not a dbt project, or dbt would miss its declaration.
    project, profiles_dir = read_settings(options.project_dir), options.profiles_dir and options.profiles_dir.resolve()
    arguments = profile_arguments(options)
    with chdir(options.project_dir), ExitStack() as cleanup:
        engine = names = None
        if target := plain_target(project, profiles_dir, options.target):
            engine = cleanup.enter_context(engine_of_file(target.file))
            plan = f"int_{options.entity}__plan"
            earlier = relations.remembered(project)
            names = next((own for own in earlier if _is_plan_of(target, project, engine, own.get(plan))), None)
        if engine is None or names is None:
            names, adapter = relations.parsed(project, arguments)
            require_entity(options.entity, names)
            if engine is None:
                cleanup.callback(adapter.cleanup_connections)
                cleanup.enter_context(adapter.connection_named("onefold"))
                engine = cleanup.enter_context(engine_of_adapter(adapter))
        yield Results(engine, options.entity, names.get)


def _is_plan_of(target: PlainTarget, project: dict[str, Any], engine: Engine, relation: str | None) -> bool:
    """A parse does not say which target it was for, but the plan that it leads to does."""
    try:
        plans = engine.table(relation).read(["plan"])["plan"].to_pylist() if relation else []
    except OnefoldError:
        return False
    wanted = {"project": project.get("name"), "name": target.name, "schema_name": target.schema}
    return any(json.loads(plan).get("target") == wanted for plan in plans)
