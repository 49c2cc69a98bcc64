# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    project = dbt.ref("int_onefold__project")
    base_billing = dbt.ref("base_customer__billing")
    base_crm = dbt.ref("base_customer__crm")
    base_shop = dbt.ref("base_customer__shop")
    blocklist = dbt.ref("int_customer__blocklist")
    overrides = dbt.ref("int_customer__overrides")
    erasures = dbt.ref("int_customer__erasures")
    labels = dbt.ref("int_customer__labels")
    return run(
        dbt,
        session,
        "plan",
        project=project,
        base={
            "billing": base_billing,
            "crm": base_crm,
            "shop": base_shop,
        },
        blocklist=blocklist,
        overrides=overrides,
        erasures=erasures,
        labels=labels,
        entity="customer",
    )
