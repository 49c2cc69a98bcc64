# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="append", full_refresh=False)
    plan = dbt.ref("int_venue__plan")
    keys = dbt.ref("int_venue__keys")
    clusters = dbt.ref("int_venue__clusters")
    erasures = optional_ref(dbt, "int_venue__erasures")
    accept_changes = dbt.config.meta_get("accept_changes")
    return run(
        dbt,
        session,
        "ledger",
        plan=plan,
        keys=keys,
        clusters=clusters,
        erasures=erasures,
        accept_changes=accept_changes,
    )
