{#- Seconds since 1970, or null for text that is no timestamp. -#}
{% macro _epoch(sql) %}
    {%- if onefold._is_spark() -%} {{- return("cast(try_cast(" ~ sql ~ " as timestamp) as double)") -}}{%- endif -%}
    {{- return("epoch(try_cast(" ~ sql ~ " as timestamptz))") -}}
{% endmacro %}
