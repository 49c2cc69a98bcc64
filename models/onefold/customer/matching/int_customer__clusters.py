# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_customer__plan")
    keys = dbt.ref("int_customer__keys")
    blocks = optional_ref(dbt, "int_customer__blocks")
    rule_links = optional_ref(dbt, "int_customer__rule_links")
    similar = optional_ref(dbt, "int_customer__similar")
    model = optional_ref(dbt, "int_customer__current_model")
    scored = optional_ref(dbt, "int_customer__scored")
    overrides = optional_ref(dbt, "int_customer__overrides")
    return run(
        dbt,
        session,
        "clusters",
        plan=plan,
        keys=keys,
        blocks=blocks,
        rule_links=rule_links,
        similar=similar,
        model=model,
        scored=scored,
        overrides=overrides,
    )
