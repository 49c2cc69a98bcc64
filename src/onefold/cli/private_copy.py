"""Copies what `onefold serve` reads into files of its own. It runs as a process, in the project's folder.

    python -m onefold.cli.private_copy FOLDER ENTITY [dbt's options]

An empty ENTITY stands for all. dbt's adapter is pointed at a byte copy of each DuckDB file, so no lock is ever taken on
one that a build needs. The outcome is FOLDER/copy.json.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

from onefold.cli.dbt_project import adapter_of, entities_among, invoke, require_entity
from onefold.engines import Engine, Frame
from onefold.engines.connect import engine_of_adapter
from onefold.engines.private import store
from onefold.errors import OnefoldError
from onefold.results.reader import Results
from onefold.scaffold.project_vars import read_settings
from onefold.stewardship.seed import Seed
from onefold.web.app.copies import Copy, EntityCopy, is_being_written, signature_of, with_logs

MARTS = ["golden", "crosswalk", "crosswalk_all", "retired_ids", "field_sources", "links", "review", "runs", "changes"]
STEPS = ["plan", "records", "keys", "current_model", "clusters", "blocklist", "overrides", "corrections"]
# The column that pages look each large table up by.
LOOKED_UP_BY = {
    "record_id": ["int_{}__records", "int_{}__keys", "{}_crosswalk", "{}_changes"],
    "entity_id": ["{}_golden", "{}_field_sources", "{}_ledger", "{}_crosswalk_all"],
    "left_record_id": ["{}_links"],
}


def make_copy(folder: Path, wanted: str, dbt_options: list[str]) -> Copy:
    manifest, adapter = _parse(folder.parent / "parse", dbt_options)
    relations = {node.name: node.relation_name for node in manifest.nodes.values() if node.resource_type == "model"}
    names = entities_among(relations)
    if not names:
        raise OnefoldError("The project has no entity; declare one, then run `onefold scaffold` and `dbt build`.")
    if wanted:
        require_entity(wanted, relations)

    databases = _database_files(adapter)
    copy = Copy(
        watched=[Path(each.path).expanduser().resolve() for each in databases] or [_run_results()],
        seed_folder=next(iter(adapter.config.seed_paths), "seeds"),
        text_type="varchar" if adapter.type() == "duckdb" else "string",
    )
    signature = signature_of(copy.watched)
    if any(map(is_being_written, copy.watched)):
        return copy
    for number, database in enumerate(databases):
        database.path = str(_copy_bytes(Path(database.path).expanduser(), folder / "warehouse" / str(number)))
    if signature != signature_of(copy.watched):
        return copy
    with adapter.connection_named("onefold"), engine_of_adapter(adapter) as engine:
        for name in [wanted] if wanted else names:
            own = copy.entities[name] = EntityCopy(erased_in_run=_erased_in_run(engine, relations, name))
            try:
                results = Results(engine, name, relations.get)
                store(folder / f"{name}_copy.duckdb", engine, tables_of(results), _orders(name))
                own.file, own.seeds = folder / f"{name}_copy.duckdb", _seeds(manifest, results, copy.text_type)
            except OnefoldError as error:
                own.problem = str(error)
    adapter.cleanup_connections()
    copy.signature = signature
    return copy


def _parse(target_path: Path, options: list[str]) -> tuple[Any, Any]:
    """Into a folder of its own, since a build may be writing the project's."""
    paths = ["--project-dir", ".", "--target-path", str(target_path), "--log-path", str(target_path)]
    manifest = invoke(["parse", *paths, *options])
    return manifest, adapter_of(manifest)


def _database_files(adapter: Any) -> list[Any]:
    """The profile's credentials and attachments whose `path` is a DuckDB file on this machine."""
    if adapter.type() != "duckdb":
        return []
    own = adapter.config.credentials
    if ":" not in own.path and not Path(own.path).expanduser().exists():
        raise OnefoldError(f"The database {own.path} has not been built; run `dbt build` first.")
    attached = [each for each in own.attach or [] if (each.type or "duckdb").lower() == "duckdb"]
    return [each for each in (own, *attached) if Path(each.path).expanduser().is_file()]


def _run_results() -> Path:
    return Path(read_settings(Path()).get("target-path") or "target", "run_results.json").resolve()


def _copy_bytes(path: Path, folder: Path) -> Path:
    """Under the same name, which is the database's name in every view."""
    folder.mkdir(parents=True)
    for each in with_logs(path):
        shutil.copyfile(each, folder / each.name)
    return folder / path.name


def _erased_in_run(engine: Engine, relations: dict[str, str], name: str) -> int:
    try:
        ledger = engine.table(relations[f"{name}_ledger"])
    except OnefoldError:
        return 0
    return ledger.query("select max(run_number) as run from frame where kind = 'erasure'")["run"][0].as_py() or 0


def tables_of(results: Results) -> dict[str, Frame]:
    name, keys = results.name, results.step("keys")
    if results.is_sampled:
        raise OnefoldError(f"The last build of {name} used --empty or --sample; run a plain `dbt build`.")
    # A build that stopped just after the ledger left the marts with the record keys of the build before.
    sql = """
        select crosswalk.record_key from crosswalk left join keys on crosswalk.record_key = keys.record_key
        where keys.record_id is distinct from crosswalk.record_id or keys.source_name <> crosswalk.source_name"""
    if keys.engine.sql(sql, crosswalk=results.mart("crosswalk"), keys=keys).count():
        raise OnefoldError(f"The last build of {name} did not finish; run `dbt build` until it passes.")
    tables = {f"{name}_{mart}": results.mart(mart) for mart in (*MARTS, "ledger")}
    tables |= {f"int_{name}__{step}": results.step(step) for step in STEPS if results.has(step)}
    referenced = {field.references.entity for field in results.entity.matched.values() if field.references}
    return tables | {f"{other}_crosswalk_all": results.crosswalk_of(other) for other in referenced}


def _orders(name: str) -> dict[str, str]:
    return {table.format(name): column for column, tables in LOOKED_UP_BY.items() for table in tables}


def _seeds(manifest: Any, results: Results, text_type: str) -> dict[str, Seed]:
    """What each declared table resolves to, if that is a seed and not one of a package, which `dbt deps` replaces."""
    found, project = {}, manifest.metadata.project_name
    for table in filter(results.has, ("overrides", "corrections")):
        view = manifest.nodes.get(f"model.{project}.int_{results.name}__{table}")
        for seed in filter(None, map(manifest.nodes.get, view.depends_on.nodes if view else [])):
            if seed.resource_type == "seed" and seed.package_name == project:
                config, path = seed.config, Path(seed.original_file_path).absolute()
                types = dict(config.column_types or {})
                found[table] = Seed(seed.name, path, config.delimiter, types, bool(config.full_refresh), text_type)
    return found


def main(folder: str, entity: str, *dbt_options: str) -> None:
    try:
        copy = make_copy(Path(folder), entity, list(dbt_options))
    except OnefoldError as error:
        copy = Copy(problem=str(error))
    except OSError as error:
        copy = Copy(
            problem=f"The warehouse cannot be copied to {folder} ({error.strerror}); set TMPDIR to a larger disk."
        )
    Path(folder, "copy.json").write_text(copy.model_dump_json(), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
