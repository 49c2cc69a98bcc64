{#- Fails the model with a message alone. With `raise_compiler_error`, dbt would add a stack of macros. -#}
{% macro _stop(message) %} {%- do exceptions.raise_dependency_error("onefold: " ~ message) -%} {% endmacro %}


{#- `dbt compile` and `dbt docs generate` must work on an empty or outdated warehouse. -#}
{% macro _is_compiling() %} {{- return(flags.WHICH in ("compile", "generate")) -}} {% endmacro %}


{% macro _stop_unless_compiling(cause, name) %}
    {%- if not onefold._is_compiling() -%}
        {%- do onefold._stop(cause ~ ". Run: dbt build --select +tag:" ~ name) -%}
    {%- endif -%}
{% endmacro %}
