# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="append", full_refresh=False)
    plan = dbt.ref("int_company__plan")
    return run(
        dbt,
        session,
        "models",
        plan=plan,
    )
