{#- Current records that the crosswalk lacks or repeats, and crosswalk rows that are no current record. -#}
{% test each_record_once(model, entity) %}
    {%- set records, ledger = onefold._step(entity, "records"), onefold._model(entity ~ "_ledger") -%}

{{ onefold._inputs({"records": records, "crosswalk": model, "ledger": ledger}) }},

both_sides as (
    select source_name, record_id, 1 as is_current, 0 as is_listed from records
    union all
    select source_name, record_id, 0 as is_current, 1 as is_listed from crosswalk
),

miscounted as (
    select
        source_name,
        record_id,
        max(both_sides.is_current) as is_current,
        sum(is_listed) as times_listed
    from both_sides
    group by source_name, record_id
    having max(both_sides.is_current) <> sum(is_listed)
),

erased as (
    select distinct record_hash
    from ledger
    where kind = 'erasure'
)

select miscounted.*
from miscounted
left join erased on {{ onefold._record_hash("miscounted.source_name", "miscounted.record_id") }} = erased.record_hash
where miscounted.times_listed > 0 or erased.record_hash is null
{%- endtest %}
