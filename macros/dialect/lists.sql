{#- Follows a table in `from`, and gives a row for each element of the list, as `alias.element`. -#}
{% macro _each(list_sql, alias) %}
    {%- if onefold._is_spark() -%}
        {{- return("lateral view explode(" ~ list_sql ~ ") " ~ alias ~ " as element") -}}
    {%- endif -%}
    {{- return("cross join unnest(" ~ list_sql ~ ") as " ~ alias ~ "(element)") -}}
{% endmacro %}


{#- In a select list, gives a row for each element of the list. -#}
{% macro _unnest(list_sql) %}
    {{- return(("explode(" if onefold._is_spark() else "unnest(") ~ list_sql ~ ")") -}}
{% endmacro %}


{#- A list for `array_distinct`, which drops nulls on DuckDB but not on Spark. -#}
{% macro _list(items) %}
    {%- set listed = items | join(", ") -%}
    {{- return("array_compact(array(" ~ listed ~ "))" if onefold._is_spark() else "[" ~ listed ~ "]") -}}
{% endmacro %}


{% macro _list_length(list_sql) %}
    {{- return(("array_size(" if onefold._is_spark() else "array_length(") ~ list_sql ~ ")") -}}
{% endmacro %}


{#- The element at a place, counted from 1. -#}
{% macro _element(list_sql, place) %}
    {{- return(("element_at(" if onefold._is_spark() else "list_extract(") ~ list_sql ~ ", " ~ place ~ ")") -}}
{% endmacro %}


{% macro _list_columns(relation) %}
    {%- set names = [] -%}
    {%- for column in adapter.get_column_schema_from_query("select * from " ~ relation ~ " where false") -%}
        {%- if column.dtype.endswith("[]") or column.dtype.startswith("array<") -%}
            {%- do names.append(column.name) -%}
        {%- endif -%}
    {%- endfor -%}
    {{- return(names) -}}
{% endmacro %}
