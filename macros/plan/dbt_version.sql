{#- dbt 2 does not enforce `require-dbt-version`. `parse` is let through, as dbt 1.12 can have dbt 2 do its parsing. -#}
{% macro _refuse_dbt_2() %}
    {%- if dbt_version.split(".")[0] | int >= 2 and flags.WHICH != "parse" -%}
        {#- Not `_stop`, whose kind of error dbt 2 lacks. -#}
        {%- do exceptions.raise_compiler_error(
            "onefold: This is dbt "
            ~ dbt_version
            ~ ", but onefold needs dbt Core 1, whose adapters run its Python models. "
            ~ "Run: pip install 'dbt-core<2', and build with that dbt."
        ) -%}
    {%- endif -%}
{% endmacro %}
