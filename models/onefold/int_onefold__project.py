# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    declaration = dbt.ref("int_onefold__declaration")
    return run(
        dbt,
        session,
        "project",
        declaration=declaration,
    )
