{#- A wrong merge shows here first. -#}
{% macro largest_entities(entity, count=20) %}
    select * from {{ ref(entity ~ "_golden") }} order by record_count desc, entity_id limit {{ count }}
{% endmacro %}
