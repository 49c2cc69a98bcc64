# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_venue__plan")
    keys = dbt.ref("int_venue__keys")
    clusters = dbt.ref("int_venue__clusters")
    scored = optional_ref(dbt, "int_venue__scored")
    overrides = optional_ref(dbt, "int_venue__overrides")
    return run(
        dbt,
        session,
        "doubts",
        plan=plan,
        keys=keys,
        clusters=clusters,
        scored=scored,
        overrides=overrides,
    )
