# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_customer__plan")
    records = dbt.ref("int_customer__records")
    blocklist = dbt.ref("int_customer__blocklist")
    overrides = dbt.ref("int_customer__overrides")
    base_billing = dbt.ref("base_customer__billing")
    base_crm = dbt.ref("base_customer__crm")
    base_shop = dbt.ref("base_customer__shop")
    return run(
        dbt,
        session,
        "keys",
        plan=plan,
        records=records,
        blocklist=blocklist,
        overrides=overrides,
        base={
            "billing": base_billing,
            "crm": base_crm,
            "shop": base_shop,
        },
    )
