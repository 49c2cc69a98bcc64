{% macro runs(entity) %}
    select run_number, built_at, record_count, entity_count, new_entity_count, merge_count, split_count, largest_entity
    from {{ onefold._model(entity ~ "_ledger") }}
    where kind = 'run'
{% endmacro %}
