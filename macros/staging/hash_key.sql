{#- One hash of several values, the same with and without dbt_utils.
    Each value is prefixed with its length, so that neither a separator nor a null can be mistaken for data. -#}
{% macro _hash_key(expressions, margin=8) %}
    {%- set parts = [] -%}
    {%- for expression in expressions -%}
        {%- set text = onefold._as_text(expression) -%}
        {%- set lines = ["coalesce(length(" ~ text ~ ")", "    || ':' || " ~ text ~ ", 'null')"] -%}
        {%- set part = onefold._lines(lines, margin + 4) if text | length > 32 else lines | map("trim") | join(" ") -%}
        {%- do parts.append("\n" ~ " " * (margin + 4) ~ part) -%}
    {%- endfor -%}
    {%- set end = "\n" ~ " " * margin -%}
    {%- if dbt_utils is defined -%}
        {{- return(dbt_utils.generate_surrogate_key(zip(parts, [end] * parts | length) | map("join") | list)) -}}
    {%- endif -%}
    {{- return("md5(concat_ws('-'," ~ parts | join(",") ~ end ~ "))") -}}
{% endmacro %}
