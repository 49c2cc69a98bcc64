{#- Spark has no `text`, and no `varchar` without a length. -#}
{% macro onefold_spark__create_csv_table(model, agate_table) %}
    {%- set types = {} -%}
    {%- for column, type in model.config.get("column_types", {}).items() -%}
        {%- do types.update({column: "string" if type | lower in ("text", "varchar") else type}) -%}
    {%- endfor -%}
    {%- set settings = {"column_types": types, "quote_columns": model.config.get("quote_columns")} -%}
    {{- return(spark__create_csv_table({"config": settings}, agate_table)) -}}
{% endmacro %}


{% macro onefold_spark__load_csv_rows(model, agate_table) %}
    {%- do adapter.load_seed(this, agate_table) -%} {{- return("-- The rows were sent as Arrow.") -}}
{% endmacro %}
