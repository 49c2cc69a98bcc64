{% macro crosswalk_all(entity) %}
    with live_ids as ({{ onefold._live_ids(onefold._model(entity ~ "_ledger")) }})

    select live_ids.source_name, live_ids.record_id, live_ids.entity_id, crosswalk.record_id is not null as is_current
    from live_ids
    left join
        {{ onefold._model(entity ~ "_crosswalk") }} as crosswalk
        on live_ids.source_name = crosswalk.source_name
        and live_ids.record_id = crosswalk.record_id
{% endmacro %}
