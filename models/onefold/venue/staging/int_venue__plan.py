# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    project = dbt.ref("int_onefold__project")
    base_listings = dbt.ref("base_venue__listings")
    blocklist = dbt.ref("int_venue__blocklist")
    overrides = dbt.ref("int_venue__overrides")
    erasures = dbt.ref("int_venue__erasures")
    labels = dbt.ref("int_venue__labels")
    return run(
        dbt,
        session,
        "plan",
        project=project,
        base={
            "listings": base_listings,
        },
        blocklist=blocklist,
        overrides=overrides,
        erasures=erasures,
        labels=labels,
        entity="venue",
    )
