# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_company__plan")
    keys = dbt.ref("int_company__keys")
    blocks = dbt.ref("int_company__blocks")
    return run(
        dbt,
        session,
        "similar",
        plan=plan,
        keys=keys,
        blocks=blocks,
    )
