# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="append", full_refresh=False)
    plan = dbt.ref("int_company__plan")
    keys = dbt.ref("int_company__keys")
    retrain = dbt.config.meta_get("retrain")
    return run(
        dbt,
        session,
        "models",
        plan=plan,
        keys=keys,
        retrain=retrain,
    )
