# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_venue__plan")
    records = dbt.ref("int_venue__records")
    base_listings = dbt.ref("base_venue__listings")
    blocklist = optional_ref(dbt, "int_venue__blocklist")
    overrides = optional_ref(dbt, "int_venue__overrides")
    return run(
        dbt,
        session,
        "keys",
        plan=plan,
        records=records,
        base={
            "listings": base_listings,
        },
        blocklist=blocklist,
        overrides=overrides,
    )
