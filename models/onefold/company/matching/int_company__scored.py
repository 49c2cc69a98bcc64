# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_company__plan")
    keys = dbt.ref("int_company__keys")
    model = dbt.ref("int_company__current_model")
    return run(
        dbt,
        session,
        "scored",
        plan=plan,
        keys=keys,
        model=model,
    )
