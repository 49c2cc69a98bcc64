# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_company__plan")
    keys = dbt.ref("int_company__keys")
    models = dbt.ref("int_company__models")
    overrides = optional_ref(dbt, "int_company__overrides")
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
