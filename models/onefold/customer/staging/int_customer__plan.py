# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    declaration = dbt.ref("int_onefold__declaration")
    base_billing = dbt.ref("base_customer__billing")
    base_crm = dbt.ref("base_customer__crm")
    base_shop = dbt.ref("base_customer__shop")
    blocklist = optional_ref(dbt, "int_customer__blocklist")
    overrides = optional_ref(dbt, "int_customer__overrides")
    erasures = optional_ref(dbt, "int_customer__erasures")
    corrections = optional_ref(dbt, "int_customer__corrections")
    labels = optional_ref(dbt, "int_customer__labels")
    return run(
        dbt,
        session,
        "plan",
        declaration=declaration,
        base={
            "billing": base_billing,
            "crm": base_crm,
            "shop": base_shop,
        },
        blocklist=blocklist,
        overrides=overrides,
        erasures=erasures,
        corrections=corrections,
        labels=labels,
        entity="customer",
    )
