# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_company__plan")
    keys = dbt.ref("int_company__keys")
    blocks = dbt.ref("int_company__blocks")
    rule_links = dbt.ref("int_company__rule_links")
    similar = dbt.ref("int_company__similar")
    models = dbt.ref("int_company__models")
    scored = dbt.ref("int_company__scored")
    overrides = dbt.ref("int_company__overrides")
    return run(
        dbt,
        session,
        "clusters",
        plan=plan,
        keys=keys,
        blocks=blocks,
        rule_links=rule_links,
        similar=similar,
        models=models,
        scored=scored,
        overrides=overrides,
    )
