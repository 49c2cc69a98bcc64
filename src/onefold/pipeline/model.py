"""The model stage: which scoring model a build uses. The stored one is kept until it is out of date."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.pipeline import Log
from onefold.pipeline.decisions import decisions_in
from onefold.pipeline.population import ProfileCache, population_of
from onefold.pipeline.provenance import TOPIC, Provenance
from onefold.plan.schema import Plan
from onefold.scoring import MODEL_SCHEMA, learn
from onefold.scoring.migration import former_kind, migrated

FORMAT_VERSION = 2
OWN_COLUMNS = pa.schema({"format_version": pa.int32(), "model_number": pa.int32(), "learned_for": pa.string()})
NO_MODEL = pa.unify_schemas([OWN_COLUMNS, MODEL_SCHEMA]).empty_table()


def choose_model(
    plan: Plan,
    keys: Frame,
    stored: Frame | None,
    overrides: Frame | None,
    log: Log,
    *,
    retrain: bool = False,
    is_sample: bool = False,
    cache: ProfileCache | None = None,
) -> pa.Table:
    """The model in the stored format. One that is not stored yet has the next `model_number`."""
    entity, latest = plan.entity, _latest(stored) if stored else NO_MODEL
    assert entity.scoring
    number = latest["model_number"][0].as_py() if len(latest) else 0
    provenance = Provenance.of_build(plan, keys, overrides)
    if entity.scoring.frozen and number and not retrain:
        if not _is_for(latest, entity):
            raise OnefoldError(
                f"The frozen model of {plan.name} was learned for other fields ({latest['learned_for'][0]}). "
                "Learn a new one: dbt build --vars '{onefold_retrain: true}'"
            )
        if _is_current(latest):
            return latest
        log(
            f"migrating frozen model {number} to format {FORMAT_VERSION}, as model {number + 1}. It keeps what it "
            "learned, and takes the defaults for what is new, so some scores will move."
        )
        model = migrated(parameters_of(latest), population_of(keys, plan, cache).totals)
    else:
        cause = provenance.change_since(Provenance.of_model(latest)) if number else None
        # A sample is best judged by the model of the whole.
        if number and not retrain and (not cause or (is_sample and _is_current(latest) and _is_for(latest, entity))):
            log(f"keeping model {number}")
            return latest
        log(f"learning a model from the data{f', since {cause}' if cause else ''}")
        decisions, population = decisions_in(overrides, keys, entity), population_of(keys, plan, cache)
        model = pa.concat_tables([learn(population, decisions.same, decisions.different), provenance.rows()])
        if _is_for(latest, entity) and _is_current(latest) and _sorted(model).equals(_sorted(latest)):
            return latest
    own = (FORMAT_VERSION, number + 1, _shape_of(entity, entity.resolved_kind))
    return pa.table([*(np.full(len(model), value) for value in own), *model.columns], schema=NO_MODEL.schema)


def parameters_of(model: pa.Table) -> pa.Table:
    """A model in the stored format, as scoring takes it."""
    return _sorted(model.filter(pc.field("topic") != TOPIC))


def _latest(models: Frame) -> pa.Table:
    stored = models.read()
    if (pc.max(stored["format_version"]).as_py() or 0) > FORMAT_VERSION:
        raise OnefoldError("The stored scoring model was written by a later onefold; upgrade this installation.")
    latest = stored.filter(pc.equal(stored["model_number"], pc.max(stored["model_number"])))
    return latest.select(NO_MODEL.column_names).cast(NO_MODEL.schema)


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
