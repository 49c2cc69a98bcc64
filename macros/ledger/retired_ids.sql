{% macro retired_ids(entity) %}
    {%- set ledger, crosswalk = onefold._model(entity ~ "_ledger"), onefold._model(entity ~ "_crosswalk") -%}

{{ onefold._inputs({"ledger": onefold._finished_runs(ledger), "crosswalk": crosswalk}) }},

issued_ids as (
    select distinct entity_id
    from ledger
    where kind = 'assignment'
),

ids_in_use as (
    select distinct entity_id
    from crosswalk
),

{{ onefold._redirects() }}

select
    issued_ids.entity_id as retired_entity_id,
    successors.entity_id
from issued_ids
left join ids_in_use on issued_ids.entity_id = ids_in_use.entity_id
left join redirects on issued_ids.entity_id = redirects.entity_id
left join ids_in_use as successors on redirects.live_entity_id = successors.entity_id
where ids_in_use.entity_id is null
{%- endmacro %}
