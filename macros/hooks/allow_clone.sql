{#- A pre-hook of each Python model. On DuckDB, `dbt clone` makes a view of each model from the variable `sql`, which dbt
    leaves empty for Python. This has the view select from the deferred table, as those of SQL models do. -#}
{% macro allow_clone() %}
    {%- if execute and flags.WHICH == "clone" -%}
        {%- do context.update({"create_view_as": onefold._create_clone}) -%}
    {%- endif -%}
{% endmacro %}


{% macro _create_clone(relation, sql) %}
    {{- return("create view " ~ relation ~ " as " ~ compiled_code) -}}
{% endmacro %}
