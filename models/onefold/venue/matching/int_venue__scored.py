# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_venue__plan")
    keys = dbt.ref("int_venue__keys")
    model = dbt.ref("int_venue__current_model")
    return run(
        dbt,
        session,
        "scored",
        plan=plan,
        keys=keys,
        model=model,
    )
