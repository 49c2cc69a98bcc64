# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import optional_ref, run


def model(dbt, session):
    plan = dbt.ref("int_company__plan")
    keys = dbt.ref("int_company__keys")
    blocks = optional_ref(dbt, "int_company__blocks")
    rule_links = optional_ref(dbt, "int_company__rule_links")
    similar = optional_ref(dbt, "int_company__similar")
    model = optional_ref(dbt, "int_company__current_model")
    scored = optional_ref(dbt, "int_company__scored")
    overrides = optional_ref(dbt, "int_company__overrides")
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
