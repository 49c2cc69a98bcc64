{#- Opens a query: `with`, and a CTE for each relation that is not none. Their texts compare exactly. -#}
{% macro _inputs(relations) %}
    {%- set ctes, has_collation = [], onefold._has_collation() -%}
    {%- for name, relation in relations.items() if relation is not none -%}
        {#- A source's `where` and expressions are the user's own SQL, and keep the profile's collation. -#}
        {%- set columns = onefold._exact_columns(relation) if has_collation and name != "base" else "*" -%}
        {%- do ctes.append(
            name ~ " " ~ onefold._as_inlined() ~ " (\n    select " ~ columns ~ " from " ~ relation ~ "\n)"
        ) -%}
    {%- endfor -%}
    {{- return("with\n\n" ~ ctes | join(",\n\n")) -}}
{% endmacro %}


{#- DuckDB would copy a CTE that is read twice. Spark inlines it unasked. -#}
{% macro _as_inlined() %} {{- return("as" if onefold._is_spark() else "as not materialized") -}} {% endmacro %}
