# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="append", full_refresh=False)
    plan = dbt.ref("int_company__plan")
    keys = dbt.ref("int_company__keys")
    clusters = dbt.ref("int_company__clusters")
    records = dbt.ref("int_company__records")
    current_model = optional_ref(dbt, "int_company__current_model")
    erasures = optional_ref(dbt, "int_company__erasures")
    overrides = optional_ref(dbt, "int_company__overrides")
    labels = optional_ref(dbt, "int_company__labels")
    accept_changes = dbt.config.meta_get("accept_changes")
    return run(
        dbt,
        session,
        "ledger",
        plan=plan,
        keys=keys,
        clusters=clusters,
        records=records,
        current_model=current_model,
        erasures=erasures,
        overrides=overrides,
        labels=labels,
        accept_changes=accept_changes,
    )
