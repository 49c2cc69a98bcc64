# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    declaration = dbt.ref("int_onefold__declaration")
    base_listings = dbt.ref("base_venue__listings")
    blocklist = optional_ref(dbt, "int_venue__blocklist")
    overrides = optional_ref(dbt, "int_venue__overrides")
    erasures = optional_ref(dbt, "int_venue__erasures")
    corrections = optional_ref(dbt, "int_venue__corrections")
    labels = optional_ref(dbt, "int_venue__labels")
    return run(
        dbt,
        session,
        "plan",
        declaration=declaration,
        base={
            "listings": base_listings,
        },
        blocklist=blocklist,
        overrides=overrides,
        erasures=erasures,
        corrections=corrections,
        labels=labels,
        entity="venue",
    )
