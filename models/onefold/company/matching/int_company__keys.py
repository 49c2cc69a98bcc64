# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_company__plan")
    records = dbt.ref("int_company__records")
    base_registry = dbt.ref("base_company__registry")
    base_vendors = dbt.ref("base_company__vendors")
    base_web = dbt.ref("base_company__web")
    blocklist = optional_ref(dbt, "int_company__blocklist")
    overrides = optional_ref(dbt, "int_company__overrides")
    return run(
        dbt,
        session,
        "keys",
        plan=plan,
        records=records,
        base={
            "registry": base_registry,
            "vendors": base_vendors,
            "web": base_web,
        },
        blocklist=blocklist,
        overrides=overrides,
    )
