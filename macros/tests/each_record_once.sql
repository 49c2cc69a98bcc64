{#- Current records that the crosswalk lacks or repeats, and crosswalk rows that are no current record. -#}
{% test each_record_once(model, entity) %}
    with
        counted as (
            select source_name, record_id, max(is_current) as is_current, sum(is_listed) as times_listed
            from
                (
                    select source_name, record_id, 1 as is_current, 0 as is_listed
                    from {{ onefold._step(entity, "records") }}
                    union all
                    select source_name, record_id, 0, 1
                    from {{ model }}
                ) as both_sides
            group by source_name, record_id
        ),

        erased as (select distinct record_hash from {{ onefold._model(entity ~ "_ledger") }} where kind = 'erasure')

    select source_name, record_id, is_current, times_listed
    from (select * from counted where is_current <> times_listed) as miscounted
    left join erased on {{ onefold._record_hash("miscounted") }} = erased.record_hash
    where times_listed > 0 or erased.record_hash is null
{% endtest %}
