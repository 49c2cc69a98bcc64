{#- The golden records with most members, where a wrong merge shows first. -#}
{% macro largest_entities(entity, count=20) -%}
select *
from {{ ref(entity ~ "_golden") }}
order by record_count desc, entity_id asc
limit {{ count }}
{%- endmacro %}
