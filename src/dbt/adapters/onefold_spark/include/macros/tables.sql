{% macro onefold_spark__create_table_as(temporary, relation, compiled_code, language="sql") %}
    {%- if "onefold" in model.tags and model.config.materialized == "table" -%}
        {%- do adapter.clear_folder(relation) -%}
    {%- endif -%}
    {{- return(spark__create_table_as(temporary, relation, compiled_code, language) | trim) -}}
{% endmacro %}


{#- The two macros below replace those of dbt-spark. -#}
{% macro py_write_table(compiled_code, target_relation) %}
    {%- if onefold_spark_is_history() -%}
        {%- set lines = [
            "from onefold.engines.spark.history import History",
            "History(spark, '"
            ~ this
            ~ "').stage(lambda: model(dbtObj(spark.table), spark), "
            ~ is_incremental()
            ~ ")",
        ] -%}
    {%- else -%}
        {%- set format = config.get("file_format") or "parquet" -%}
        {%- set lines = [
            "rows = model(dbtObj(spark.table), spark)",
            "rows.write.saveAsTable('" ~ target_relation ~ "', '" ~ format ~ "', 'overwrite')",
        ] -%}
    {%- endif -%}
    {{- return(([compiled_code] + lines) | join("\n")) -}}
{% endmacro %}


{% macro get_insert_into_sql(source_relation, target_relation) %}
    {%- if onefold_spark_is_history() -%}
        {%- do adapter.append_pending(target_relation) -%} {{- return("select 'appended by the adapter'") -}}
    {%- endif -%}
    {%- set columns = adapter.get_columns_in_relation(target_relation) | map(attribute="quoted") | join(", ") -%}
    {{- return("insert into table " ~ target_relation ~ " select " ~ columns ~ " from " ~ source_relation) -}}
{% endmacro %}


{% macro onefold_spark_is_history() %}
    {{-
        return(
            "onefold" in model.tags and model.language == "python" and model.config.materialized == "incremental"
        )
    -}}
{% endmacro %}
