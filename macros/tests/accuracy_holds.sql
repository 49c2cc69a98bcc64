{% test accuracy_holds(model) -%}
select
    pairwise_f1,
    min_f1
from {{ model }}
where pairwise_f1 < min_f1
{%- endtest %}
