# Written by `onefold scaffold`, which overwrites any edit.
from onefold.dbt import run


def model(dbt, session):
    project = dbt.ref("int_onefold__project")
    input_rows = dbt.ref("base_leads_with_company__input")
    lookup_rows = dbt.ref("base_leads_with_company__lookup")
    return run(
        dbt,
        session,
        "lookup_plan",
        project=project,
        input_rows=input_rows,
        lookup_rows=lookup_rows,
        name="leads_with_company",
    )
