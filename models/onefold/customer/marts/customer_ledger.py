# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="append", full_refresh=False)
    plan = dbt.ref("int_customer__plan")
    keys = dbt.ref("int_customer__keys")
    clusters = dbt.ref("int_customer__clusters")
    records = dbt.ref("int_customer__records")
    current_model = optional_ref(dbt, "int_customer__current_model")
    erasures = optional_ref(dbt, "int_customer__erasures")
    overrides = optional_ref(dbt, "int_customer__overrides")
    labels = optional_ref(dbt, "int_customer__labels")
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
