{#- dbt 2 does not enforce `require-dbt-version`. As the parser of dbt 1.12, it misses the refs in our hooks. -#}
{% macro _refuse_dbt_2() %}
    {%- if dbt_version.split(".")[0] | int >= 2 -%}
        {#- Not `_stop`, whose kind of error dbt 2 lacks. -#}
        {%- do exceptions.raise_compiler_error(
            "onefold needs dbt Core 1 for its Python models, and this is dbt 2. "
            ~ "Run: pip install 'dbt-core<2', and build with that dbt, without --use-v2-parser."
        ) -%}
    {%- endif -%}
{% endmacro %}
