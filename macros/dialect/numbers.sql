{#- A bigint that no other row of the select has. Spark would run row_number() in a single task. -#}
{% macro _row_key() %}
    {{- return("monotonically_increasing_id()" if onefold._is_spark() else "row_number() over ()") -}}
{% endmacro %}


{#- The number that a text spells, or null. Spark would read 12d and 3f as Java does. -#}
{% macro _as_number(sql) %}
    {%- set number = "try_cast(" ~ sql ~ " as double)" -%}
    {{- return("if(" ~ sql ~ " rlike '[0-9.][dDfF]$', null, " ~ number ~ ")" if onefold._is_spark() else number) -}}
{% endmacro %}
