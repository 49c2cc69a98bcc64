# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    plan = dbt.ref("int_leads_with_company__plan")
    input_rows = dbt.ref("base_leads_with_company__input")
    lookup_rows = dbt.ref("base_leads_with_company__lookup")
    return run(
        dbt,
        session,
        "lookup",
        plan=plan,
        input_rows=input_rows,
        lookup_rows=lookup_rows,
    )
