"""int_E__models: every scoring model learned so far, so that one can be frozen."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_plan
from onefold.nodes.populations import population_of
from onefold.scoring import MODEL_SCHEMA, Population, learn

FORMAT_VERSION = 1
OWN_COLUMNS = pa.schema({"format_version": pa.int32(), "model_number": pa.int32(), "learned_for": pa.string()})


def build(context: Context, plan: Frame, keys: Frame, retrain: bool | None) -> pa.Table:
    planned = read_plan(plan)
    entity = planned.entity
    nothing = pa.unify_schemas([OWN_COLUMNS, MODEL_SCHEMA]).empty_table()
    latest = _latest(context.stored) if context.stored else nothing
    if not entity.scoring or stamps.is_partial(stamps.common_build(planned, keys)):
        return nothing
    if entity.scoring.frozen and len(latest) and not retrain:
        if not _fits(latest, entity):
            raise OnefoldError(
                f"The frozen model of {planned.name} was learned for other fields ({latest['learned_for'][0]}). "
                "Learn a new one: dbt build --vars '{onefold_retrain: true}'"
            )
        return nothing

    context.say("learning a model from the data")
    model = learn(population_of(keys, planned, keep=True))
    if _fits(latest, entity) and _sorted(model).equals(_sorted(latest)):
        return nothing
    number = latest["model_number"][0].as_py() + 1 if len(latest) else 1
    own = [np.full(len(model), value) for value in (FORMAT_VERSION, number, _shape_of(entity))]
    return pa.table([*own, *model.columns], schema=nothing.schema)


def model_in_use(models: Frame, population: Population) -> pa.Table:
    """The last stored model. A sampled build stores none, so it may have to learn its own."""
    latest = _latest(models)
    return _sorted(latest if _fits(latest, population.totals.entity) else learn(population))


def _latest(models: Frame) -> pa.Table:
    stored = models.read()
    if (pc.max(stored["format_version"]).as_py() or 0) > FORMAT_VERSION:
        raise OnefoldError("The stored scoring model was written by a later onefold; upgrade this installation.")
    return stored.filter(pc.equal(stored["model_number"], pc.max(stored["model_number"])))


def _shape_of(entity: Entity) -> str:
    """What a model depends on. The subject follows from the order of the fields."""
    fields = ", ".join(f"{name}: {field.type}" for name, field in sorted(entity.matched.items()))
    return f"{' named by '.join(filter(None, (entity.resolved_kind, entity.naming_field)))} with {fields}"


def _fits(stored: pa.Table, entity: Entity) -> bool:
    return len(stored) > 0 and stored["learned_for"][0].as_py() == _shape_of(entity)


def _sorted(model: pa.Table) -> pa.Table:
    names = MODEL_SCHEMA.names
    return model.select(names).cast(MODEL_SCHEMA).sort_by([(name, "ascending") for name in names])
