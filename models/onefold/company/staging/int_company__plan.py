# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    declaration = dbt.ref("int_onefold__declaration")
    base_registry = dbt.ref("base_company__registry")
    base_vendors = dbt.ref("base_company__vendors")
    base_web = dbt.ref("base_company__web")
    blocklist = optional_ref(dbt, "int_company__blocklist")
    overrides = optional_ref(dbt, "int_company__overrides")
    erasures = optional_ref(dbt, "int_company__erasures")
    corrections = optional_ref(dbt, "int_company__corrections")
    labels = optional_ref(dbt, "int_company__labels")
    return run(
        dbt,
        session,
        "plan",
        declaration=declaration,
        base={
            "registry": base_registry,
            "vendors": base_vendors,
            "web": base_web,
        },
        blocklist=blocklist,
        overrides=overrides,
        erasures=erasures,
        corrections=corrections,
        labels=labels,
        entity="company",
    )
