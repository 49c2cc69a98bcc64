{% macro crosswalk_all(entity) %}
    {%- set ledger, crosswalk = onefold._model(entity ~ "_ledger"), onefold._model(entity ~ "_crosswalk") -%}

{{ onefold._inputs({"ledger": onefold._finished_runs(ledger), "crosswalk": crosswalk}) }},

{{ onefold._live_ids() }}

select
    live_ids.source_name,
    live_ids.record_id,
    live_ids.entity_id,
    crosswalk.record_id is not null as is_current
from live_ids
left join crosswalk
    on live_ids.source_name = crosswalk.source_name
    and live_ids.record_id = crosswalk.record_id
{%- endmacro %}
