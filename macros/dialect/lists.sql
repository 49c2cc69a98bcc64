{#- Follows a table in `from`, and gives a row for each element of the list, as `alias.element`. -#}
{% macro _each(list_sql, alias) %}
    {{- return("cross join unnest(" ~ list_sql ~ ") as " ~ alias ~ "(element)") -}}
{% endmacro %}


{% macro _list(items) %} {{- return("[" ~ items | join(", ") ~ "]") -}} {% endmacro %}


{% macro _joined(list_sql, separator) %}
    {{- return("array_to_string(" ~ list_sql ~ ", " ~ onefold._text(separator) ~ ")") -}}
{% endmacro %}


{% macro _any(list_sql, variable, condition) %}
    {{-
        return(
            "coalesce(len(list_filter(" ~ list_sql ~ ", lambda " ~ variable ~ ": " ~ condition ~ ")) > 0, false)"
        )
    -}}
{% endmacro %}


{% macro _list_columns(relation) %}
    {%- set names = [] -%}
    {%- for column in adapter.get_column_schema_from_query("select * from " ~ relation ~ " where false") -%}
        {%- if column.dtype.endswith("[]") -%} {%- do names.append(column.name) -%} {%- endif -%}
    {%- endfor -%}
    {{- return(names) -}}
{% endmacro %}
