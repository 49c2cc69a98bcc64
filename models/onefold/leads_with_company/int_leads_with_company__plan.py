# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    declaration = dbt.ref("int_onefold__declaration")
    input_rows = dbt.ref("base_leads_with_company__input")
    lookup_rows = dbt.ref("base_leads_with_company__lookup")
    return run(
        dbt,
        session,
        "lookup_plan",
        declaration=declaration,
        input_rows=input_rows,
        lookup_rows=lookup_rows,
        name="leads_with_company",
    )
