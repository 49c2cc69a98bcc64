{% macro runs(entity) -%}
{{ onefold._inputs({"ledger": onefold._model(entity ~ "_ledger")}) }}

select
    run_number,
    built_at,
    record_count,
    entity_count,
    new_entity_count,
    merge_count,
    split_count,
    largest_entity
from ledger
where kind = 'run'
{%- endmacro %}
