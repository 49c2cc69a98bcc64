{% macro crosswalk_all(entity) -%}
{{ onefold._inputs({"ledger": onefold._finished_runs(onefold._model(entity ~ "_ledger"))}) }},

{{ onefold._live_ids() }},

{{ onefold._presence() }}

select
    source_name,
    record_id,
    entity_id,
    is_current
from presence
{%- endmacro %}


{#- CTEs from `ledger` and `live_ids` to `presence`, which adds whether the last stored run had each record. -#}
{% macro _presence() -%}
departures as (
    select
        source_name,
        record_id,
        max(run_number) as run_number
    from ledger
    where kind = 'departure'
    group by source_name, record_id
),

absent as (
    select source_name, record_id
    from departures
    where not exists (
        select 1 from ledger
        where ledger.kind in ('assignment', 'revision')
            and ledger.source_name = departures.source_name
            and ledger.record_id = departures.record_id
            and ledger.run_number > departures.run_number
    )
),

presence as (
    select
        live_ids.*,
        absent.record_id is null as is_current
    from live_ids
    left join absent
        on live_ids.source_name = absent.source_name
        and live_ids.record_id = absent.record_id
)
{%- endmacro %}
