# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_venue__plan")
    records = dbt.ref("int_venue__records")
    blocklist = dbt.ref("int_venue__blocklist")
    overrides = dbt.ref("int_venue__overrides")
    base_listings = dbt.ref("base_venue__listings")
    return run(
        dbt,
        session,
        "keys",
        plan=plan,
        records=records,
        blocklist=blocklist,
        overrides=overrides,
        base={
            "listings": base_listings,
        },
    )
