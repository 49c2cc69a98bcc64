{#- What the ledger keeps of an erased record's name. -#}
{% macro _record_hash(source_name, record_id) %}
    {{- return("md5(" ~ source_name ~ " || ':' || " ~ record_id ~ ")") -}}
{% endmacro %}


{#- CTEs from the inputs `erasures` and `ledger` to `unmet_requests`: those that have erased nobody so far.
    `columns` has the SQL for each column that the table has. -#}
{% macro _unmet_requests(columns) -%}
requests as (
    {%- for first, mark, second in [("source_name", ":", "record_id"), ("field", "=", "value")] if first in columns %}
    select
        {{ onefold._typed_text(columns[first]) }}
            as subject,
        '{{ mark }}' as mark,
        {{ onefold._typed_text(columns[second]) }}
            as detail
    from erasures
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
),

unmet_requests as (
    select distinct subject, mark, detail
    from requests
    where detail is not null
        and not exists (
            select 1 from ledger
            where ledger.kind = 'erasure'
                and ledger.request_hash = md5(requests.subject || requests.mark || requests.detail)
        )
)
{%- endmacro %}
