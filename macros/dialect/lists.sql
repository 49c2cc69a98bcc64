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


{% macro _joined(list_sql, separator) %}
    {%- if onefold._is_spark() -%}
        {{- return("array_join(cast(" ~ list_sql ~ " as array<string>), " ~ onefold._text(separator) ~ ")") -}}
    {%- endif -%}
    {{- return("array_to_string(" ~ list_sql ~ ", " ~ onefold._text(separator) ~ ")") -}}
{% endmacro %}


{#- One field of each struct in a list. -#}
{% macro _field_of_each(list_sql, field) %}
    {%- if onefold._is_spark() -%} {{- return(list_sql ~ "." ~ field) -}}{%- endif -%}
    {{- return("list_transform(" ~ list_sql ~ ", lambda _entry: _entry." ~ field ~ ")") -}}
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
