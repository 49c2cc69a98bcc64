{#- A column that people type, as the Python stages read it. -#}
{% macro _typed_text(sql) %} {{- return(onefold._trimmed(onefold._as_text(sql))) -}} {% endmacro %}


{#- The same for a source's name, which may be the one that it `formerly` had. -#}
{% macro _current_source(plan, sql) %}
    {%- set name, branches = onefold._typed_text(sql), [] -%}
    {%- for present, source in plan.settings.sources.items() if source.formerly -%}
        {%- do branches.append("    when " ~ onefold._text(source.formerly) ~ " then " ~ onefold._text(present)) -%}
    {%- endfor -%}
    {{- return(onefold._lines(["case " ~ name] + branches + ["    else " ~ name, "end"]) if branches else name) -}}
{% endmacro %}
