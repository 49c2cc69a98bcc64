{#- Opens a query: `with`, and a CTE for each relation that is not none. -#}
{% macro _inputs(relations) %}
    {%- set ctes = [] -%}
    {%- for name, relation in relations.items() if relation is not none -%}
        {%- do ctes.append(name ~ " " ~ onefold._as_inlined() ~ " (\n    select * from " ~ relation ~ "\n)") -%}
    {%- endfor -%}
    {{- return("with\n\n" ~ ctes | join(",\n\n")) -}}
{% endmacro %}


{#- DuckDB would copy a CTE that is read twice. Spark inlines it unasked. -#}
{% macro _as_inlined() %} {{- return("as" if onefold._is_spark() else "as not materialized") -}} {% endmacro %}
