{#- The named expressions of a group's first row in the given order, as a struct. -#}
{% macro _first(expressions, order) %}
    {%- set entries = [] -%}
    {%- for name, sql in expressions.items() -%} {%- do entries.append(name ~ " := " ~ sql) -%} {%- endfor -%}
    {{- return("first(struct_pack(" ~ entries | join(", ") ~ ") order by " ~ order | join(", ") ~ ")") -}}
{% endmacro %}


{#- The sorted distinct values of the rows that meet the condition; null if none does. -#}
{% macro _distinct_list(sql, condition) %}
    {{- return("array_sort(array_distinct(array_agg(" ~ sql ~ ") filter (where " ~ condition ~ ")))") -}}
{% endmacro %}
