"""The model stage. Its table holds every scoring model learned so far, so that one can be frozen."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.pipeline import Log
from onefold.pipeline.population import ProfileCache, population_of
from onefold.plan.schema import Plan
from onefold.scoring import MODEL_SCHEMA, Population, learn
from onefold.scoring.migration import former_kind, migrated

FORMAT_VERSION = 2
OWN_COLUMNS = pa.schema({"format_version": pa.int32(), "model_number": pa.int32(), "learned_for": pa.string()})
NO_MODEL = pa.unify_schemas([OWN_COLUMNS, MODEL_SCHEMA]).empty_table()


def update_model(
    plan: Plan, keys: Frame, stored: Frame | None, log: Log, retrain: bool = False, cache: ProfileCache | None = None
) -> pa.Table:
    """The rows to append to the stored models: none if the latest is still the one to use."""
    entity, latest = plan.entity, _latest(stored) if stored else NO_MODEL
    assert entity.scoring
    number = latest["model_number"][0].as_py() + 1 if len(latest) else 1
    if entity.scoring.frozen and len(latest) and not retrain:
        if not _is_for(latest, entity):
            raise OnefoldError(
                f"The frozen model of {plan.name} was learned for other fields ({latest['learned_for'][0]}). "
                "Learn a new one: dbt build --vars '{onefold_retrain: true}'"
            )
        if _is_current(latest):
            return NO_MODEL
        log(
            f"migrating frozen model {number - 1} to format {FORMAT_VERSION}, as model {number}. It keeps what it "
            "learned, and takes the defaults for what is new, so some scores will move."
        )
        model = migrated(_sorted(latest), population_of(keys, plan, cache).totals)
    else:
        log("learning a model from the data")
        model = learn(population_of(keys, plan, cache))
        if _is_for(latest, entity) and _is_current(latest) and _sorted(model).equals(_sorted(latest)):
            return NO_MODEL
    own = [np.full(len(model), value) for value in (FORMAT_VERSION, number, _shape_of(entity, entity.resolved_kind))]
    return pa.table([*own, *model.columns], schema=NO_MODEL.schema)


def model_in_use(models: Frame, population: Population) -> pa.Table:
    """The last stored model. A sampled build stores none, so it may have to learn or migrate its own."""
    latest, entity = _latest(models), population.totals.entity
    if _is_for(latest, entity):
        if _is_current(latest):
            return _sorted(latest)
        if entity.scoring and entity.scoring.frozen:
            return _sorted(migrated(_sorted(latest), population.totals))
    return _sorted(learn(population))


def _latest(models: Frame) -> pa.Table:
    stored = models.read()
    if (pc.max(stored["format_version"]).as_py() or 0) > FORMAT_VERSION:
        raise OnefoldError("The stored scoring model was written by a later onefold; upgrade this installation.")
    return stored.filter(pc.equal(stored["model_number"], pc.max(stored["model_number"])))


def _shape_of(entity: Entity, kind: str) -> str:
    """What a model depends on. The naming field follows from the order of the fields."""
    fields = ", ".join(f"{name}: {field.type}" for name, field in sorted(entity.matched.items()))
    return f"{' named by '.join(filter(None, (kind, entity.naming_field)))} with {fields}"


def _is_current(stored: pa.Table) -> bool:
    return stored["format_version"][0].as_py() == FORMAT_VERSION


def _is_for(stored: pa.Table, entity: Entity) -> bool:
    if not len(stored):
        return False
    kind = entity.resolved_kind if _is_current(stored) else former_kind(entity)
    return stored["learned_for"][0].as_py() == _shape_of(entity, kind)


def _sorted(model: pa.Table) -> pa.Table:
    names = MODEL_SCHEMA.names
    return model.select(names).cast(MODEL_SCHEMA).sort_by([(name, "ascending") for name in names])
