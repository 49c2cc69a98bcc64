# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_customer__plan")
    records = dbt.ref("int_customer__records")
    base_billing = dbt.ref("base_customer__billing")
    base_crm = dbt.ref("base_customer__crm")
    base_shop = dbt.ref("base_customer__shop")
    blocklist = optional_ref(dbt, "int_customer__blocklist")
    overrides = optional_ref(dbt, "int_customer__overrides")
    return run(
        dbt,
        session,
        "keys",
        plan=plan,
        records=records,
        base={
            "billing": base_billing,
            "crm": base_crm,
            "shop": base_shop,
        },
        blocklist=blocklist,
        overrides=overrides,
    )
