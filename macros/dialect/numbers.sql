{% macro _bit(position) %} {{- return("(cast(1 as bigint) << " ~ position ~ ")") -}} {% endmacro %}


{#- A hash of a record's source and id. Unlike a record key, it is the same in every build. -#}
{% macro _record_tag(table) %}
    {%- set function = "xxhash64" if onefold._is_spark() else "hash" -%}
    {{- return(function ~ "(" ~ table ~ ".source_name, " ~ table ~ ".record_id)") -}}
{% endmacro %}


{#- A bigint that no other row of the select has. Spark would run row_number() in a single task. -#}
{% macro _row_key() %}
    {{- return("monotonically_increasing_id()" if onefold._is_spark() else "row_number() over ()") -}}
{% endmacro %}


{#- The number that a text spells, or null. Spark would read 12d and 3f as Java does. -#}
{% macro _as_number(sql) %}
    {%- set number = "try_cast(" ~ sql ~ " as double)" -%}
    {{- return("if(" ~ sql ~ " rlike '[0-9.][dDfF]$', null, " ~ number ~ ")" if onefold._is_spark() else number) -}}
{% endmacro %}
