{#- Under a profile's `default_collation`, DuckDB would take the ids aB and Ab for one. The setting itself is left alone,
    since the user's own views may depend on it. -#}
{% macro _has_collation() %}
    {%- if not execute or target.type != "duckdb" or onefold._is_compiling() -%} {{- return(false) -}}{%- endif -%}
    {{- return(run_query("select 1 where current_setting('default_collation') <> ''") | length > 0) -}}
{% endmacro %}


{#- What follows a text, so that it is compared byte by byte. -#}
{% macro _exact() %} {{- return(' collate "binary"' if onefold._has_collation() else "") -}} {% endmacro %}


{#- A select list of all of a relation's columns, under a collation. -#}
{% macro _exact_columns(relation) %}
    {%- set texts = [] -%}
    {%- for column in adapter.get_column_schema_from_query("select * from " ~ relation) if column.dtype == "VARCHAR" -%}
        {%- do texts.append(onefold._quote(column.name) ~ ' collate "binary" as ' ~ onefold._quote(column.name)) -%}
    {%- endfor -%}
    {{- return("* replace (" ~ texts | join(", ") ~ ")" if texts else "*") -}}
{% endmacro %}
