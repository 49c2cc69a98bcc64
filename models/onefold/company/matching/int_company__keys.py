# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_company__plan")
    records = dbt.ref("int_company__records")
    blocklist = dbt.ref("int_company__blocklist")
    overrides = dbt.ref("int_company__overrides")
    base_registry = dbt.ref("base_company__registry")
    base_vendors = dbt.ref("base_company__vendors")
    base_web = dbt.ref("base_company__web")
    return run(
        dbt,
        session,
        "keys",
        plan=plan,
        records=records,
        blocklist=blocklist,
        overrides=overrides,
        base={
            "registry": base_registry,
            "vendors": base_vendors,
            "web": base_web,
        },
    )
