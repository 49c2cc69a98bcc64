"""Building an entity beside the real one, through the project's own dbt models, and storing nothing."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from onefold.cli.dbt_project import adapter_of, invoke, profile_arguments, require_entity
from onefold.engines import Frame
from onefold.engines.connect import engine_of_adapter
from onefold.engines.preview import Place, preview_place
from onefold.errors import OnefoldError
from onefold.ledger.guards import ACCEPT, cause_of
from onefold.results.reader import Results
from onefold.scaffold.project_vars import read_vars

PREVIEWED = ("golden", "links", "runs")


class Preview(NamedTuple):
    results: Results
    published: dict[str, Frame]
    """The real `crosswalk` and `golden`. Empty before the first build."""
    stops: list[str]
    """Why the guards would stop a real build."""


@contextmanager
def previewed(options: Namespace) -> Iterator[Preview]:
    read_vars(options.project_dir)
    arguments = [
        *profile_arguments(options),
        "--log-level-file",
        "none",
        *(["--vars", options.vars] if options.vars else []),
    ]
    with TemporaryDirectory(prefix="onefold") as folder, chdir(options.project_dir):
        manifest = invoke(["parse", *arguments])
        models = {node.name: copy(node) for node in manifest.nodes.values() if node.resource_type == "model"}
        require_entity(options.entity, models)
        adapter = adapter_of(manifest)
        # Opening it first gives the plain message for a database that is in use.
        with adapter.connection_named("onefold"), engine_of_adapter(adapter):
            marts = {mart: models[f"{options.entity}_{mart}"] for mart in ("crosswalk", "golden")}
            is_built = all(adapter.get_relation(own.database, own.schema, own.alias) for own in marts.values())
        with preview_place(adapter, Path(folder)) as place:
            wanted = _with_ancestors(manifest, [models[f"{options.entity}_{mart}"].unique_id for mart in PREVIEWED])
            # The hook `inherit_history` then starts the ledger and the stored models as copies of the real ones.
            manifest.merge_from_artifact(manifest)
            _move(manifest, wanted, place, adapter)
            stops = _build(manifest, wanted, [*arguments, "--target-path", folder])
            adapter = adapter_of(manifest)
            relations = {node.name: node.relation_name for node in map(manifest.nodes.get, wanted)}
            with adapter.connection_named("onefold"), engine_of_adapter(adapter) as engine:
                published = {mart: engine.table(own.relation_name) for mart, own in marts.items() if is_built}
                yield Preview(Results(engine, options.entity, relations.get), published, stops)
        adapter.cleanup_connections()


def _is_onefolds(node: Any) -> bool:
    return node.resource_type == "model" and "onefold" in node.tags


def _with_ancestors(manifest: Any, unique_ids: list[str]) -> set[str]:
    """Up to the models that keep state or write elsewhere, such as incremental ones. Those are read as they are."""
    found, pending = set(), list(unique_ids)
    while pending:
        node = manifest.nodes.get(pending.pop())
        if node is None or node.unique_id in found:
            continue
        is_plain = node.config.materialized in ("view", "table", "ephemeral") and node.language == "sql"
        if node.resource_type == "seed" or _is_onefolds(node) or is_plain:
            found.add(node.unique_id)
            pending += node.depends_on_nodes
    return found


def _move(manifest: Any, wanted: set[str], place: Place, adapter: Any) -> None:
    """Points the wanted models at `place`, and takes out all that could write anywhere else."""
    from dbt.artifacts.resources.v1.config import Hook

    for unique_id, node in list(manifest.nodes.items()):
        if node.resource_type == "operation" and "inherit_history" not in node.raw_code:
            del manifest.nodes[unique_id]
        # All of onefold's models move, since the ledger's hook deletes erased entities from any mart that it finds.
        elif unique_id in wanted or _is_onefolds(node):
            node.database, node.schema, node.alias = place.database, place.schema, unique_id.partition(".")[2]
            node.alias = node.alias.replace(".", "__")
            node.relation_name = str(adapter.Relation.create_from(adapter.config, node))
            node.config.grants, node.config.persist_docs = {}, {}
            node.config.pre_hook = [Hook(sql) for sql in place.opening]
            node.config.post_hook = [hook for hook in node.config.post_hook if "onefold.finish_run" in hook.sql]
    manifest.build_flat_graph()


def _build(manifest: Any, wanted: set[str], arguments: list[str]) -> list[str]:
    """Builds as dbt would, and then goes on past each guard that a user may overrule."""
    stops: list[str] = []
    while wanted:
        names = sorted(".".join(manifest.nodes[unique_id].fqn) for unique_id in wanted)
        options = ["--resource-type", "model", "seed", "--no-defer", "--no-fail-fast", "--select", *names]
        results = invoke(["build", *arguments, *options], manifest).results
        for result in (result for result in results if result.status == "error"):
            meta = manifest.nodes[result.node.unique_id].config.meta
            if ACCEPT not in result.message or meta.get("accept_changes"):
                raise OnefoldError(f"A build would fail at {result.node.name}:\n{result.message.strip()}")
            meta["accept_changes"] = True
            stops.append(cause_of(result.message))
        wanted = wanted & {result.node.unique_id for result in results if result.status != "success"}
    return stops
