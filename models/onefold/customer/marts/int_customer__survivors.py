# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_customer__plan")
    records = dbt.ref("int_customer__records")
    keys = dbt.ref("int_customer__keys")
    crosswalk = dbt.ref("customer_crosswalk")
    crosswalk_all = dbt.ref("customer_crosswalk_all")
    corrections = optional_ref(dbt, "int_customer__corrections")
    return run(
        dbt,
        session,
        "survivors",
        plan=plan,
        records=records,
        keys=keys,
        crosswalk=crosswalk,
        crosswalk_all=crosswalk_all,
        corrections=corrections,
    )
