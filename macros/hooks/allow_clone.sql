{#- A pre-hook of each Python model. On DuckDB, `dbt clone` makes a view of each model from the variable `sql`, which dbt
    leaves empty for Python. This has the view select from the deferred table, as those of SQL models do. -#}
{% macro allow_clone() %}
    {%- if execute and flags.WHICH == "clone" -%}
        {%- set existing = load_relation(this) -%}
        {%- if existing and existing.is_table and "onefold" in model.tags and model.config.materialized == "incremental" -%}
            {%- do onefold._stop(
                this ~ " cannot be rebuilt, so a clone does not replace it. Drop it first, if you mean to."
            ) -%}
        {%- endif -%}
        {%- do context.update({"create_view_as": onefold._create_clone}) -%}
    {%- endif -%}
{% endmacro %}


{% macro _create_clone(relation, sql) %}
    {{- return("create view " ~ relation ~ " as " ~ compiled_code) -}}
{% endmacro %}
