# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_customer__plan")
    keys = dbt.ref("int_customer__keys")
    models = dbt.ref("int_customer__models")
    overrides = optional_ref(dbt, "int_customer__overrides")
    retrain = dbt.config.meta_get("retrain")
    return run(
        dbt,
        session,
        "current_model",
        plan=plan,
        keys=keys,
        models=models,
        overrides=overrides,
        retrain=retrain,
    )
