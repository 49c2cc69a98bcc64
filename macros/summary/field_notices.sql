{#- A sentence for each field that the scoring model in use left out, or found to keep many pairs apart. -#}
{% macro _field_notices(entity, built) %}
    {%- set models = built.get("int_" ~ entity ~ "__current_model") -%}
    {%- if not models or onefold._is_sampled() -%} {{- return([]) -}}{%- endif -%}
    {%- set sql -%}
        select topic, subject, max_records
        from {{ models }}
        where topic in ('holds_back', 'idle')
        order by topic asc, subject asc
    {%- endset -%}
    {%- set notices = [] -%}
    {%- for topic, field, pairs in run_query(sql) -%}
        {%- if topic == "idle" -%}
            {%- do notices.append(
                "scoring left out the field "
                ~ field
                ~ ", since likely matches agree on it no more than strangers. "
                ~ "If it does not describe the entity, give it `match: false`."
            ) -%}
        {%- else -%}
            {%- do notices.append(
                "the field "
                ~ field
                ~ " alone keeps apart about {:,} pairs that otherwise match. ".format(pairs | int)
                ~ "If it does not describe the entity, give it `match: false`; if it truly tells two apart, do nothing."
            ) -%}
        {%- endif -%}
    {%- endfor -%}
    {{- return(notices) -}}
{% endmacro %}
