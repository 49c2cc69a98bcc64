{#- Stamps are column names that tell a model's declaration and build; see src/onefold/pipeline/stamps.py. -#}
{% macro _plan_stamp(plan) %} {{- return("_plan_" ~ plan.fingerprint) -}} {% endmacro %}


{#- The stamp of the one build that the relations belong to. -#}
{% macro _common_build(plan, relations) %}
    {%- if onefold._is_compiling() -%} {{- return("_build_whole") -}}{%- endif -%}
    {%- set stamps = [onefold._plan_stamp(plan)] -%}
    {%- for relation in relations -%}
        {%- for name in onefold._column_names(relation) if name.startswith(("_plan_", "_build_")) -%}
            {%- do stamps.append(name) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set stamps = stamps | unique | list -%}
    {%- if stamps | length != 2 -%} {%- do onefold._stop_mixed_builds(plan) -%} {%- endif -%}
    {{- return(stamps[1]) -}}
{% endmacro %}


{% macro _stop_mixed_builds(plan) %}
    {%- do onefold._stop_unless_compiling("The models of " ~ plan.name ~ " come from different builds", plan.name) -%}
{% endmacro %}
