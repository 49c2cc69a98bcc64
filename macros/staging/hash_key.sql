{#- One hash of several values, the same with and without dbt_utils.
    Each value is prefixed with its length, so that neither a separator nor a null can be mistaken for data. -#}
{% macro _hash_key(expressions) %}
    {%- set parts = [] -%}
    {%- for expression in expressions -%}
        {%- set text = onefold._as_text(expression) -%}
        {%- do parts.append("coalesce(length(" ~ text ~ ") || ':' || " ~ text ~ ", 'null')") -%}
    {%- endfor -%}
    {%- if dbt_utils is defined -%} {{- return(dbt_utils.generate_surrogate_key(parts)) -}}{%- endif -%}
    {{- return("md5(" ~ parts | join(" || '-' || ") ~ ")") -}}
{% endmacro %}
