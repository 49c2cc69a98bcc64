{#- From the ledger alone, since the crosswalk may be of a sample or of an earlier run. -#}
{% macro retired_ids(entity) -%}
{{ onefold._inputs({"ledger": onefold._finished_runs(onefold._model(entity ~ "_ledger"))}) }},

{{ onefold._live_ids() }},

{{ onefold._presence() }},

issued_ids as (
    select distinct entity_id
    from ledger
    where kind = 'assignment'
),

ids_in_use as (
    select distinct entity_id
    from presence
    where is_current
)

select
    issued_ids.entity_id as retired_entity_id,
    successors.entity_id
from issued_ids
left join ids_in_use on issued_ids.entity_id = ids_in_use.entity_id
left join redirects on issued_ids.entity_id = redirects.entity_id
left join ids_in_use as successors on redirects.live_entity_id = successors.entity_id
where ids_in_use.entity_id is null
{%- endmacro %}
