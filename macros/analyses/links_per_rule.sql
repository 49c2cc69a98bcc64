{% macro links_per_rule(entity) -%}
select
    reason,
    left_source,
    right_source,
    count_if(is_accepted) as accepted_count,
    count_if(not is_accepted) as refused_count
from {{ ref(entity ~ "_links") }}
group by reason, left_source, right_source
order by reason asc, left_source asc, right_source asc
{%- endmacro %}
