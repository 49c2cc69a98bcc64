# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_venue__plan")
    keys = dbt.ref("int_venue__keys")
    blocks = dbt.ref("int_venue__blocks")
    return run(
        dbt,
        session,
        "similar",
        plan=plan,
        keys=keys,
        blocks=blocks,
    )
