{#- An entity's plan. None while dbt parses, and when it compiles without a current plan in the warehouse. -#}
{% macro _plan(entity) %} {{- return(onefold._stored_plan("onefold_entities", entity)) -}} {% endmacro %}


{% macro _stored_plan(var_name, name) %}
    {%- set relation = ref("int_" ~ name ~ "__plan") -%}
    {%- if not execute -%} {{- return(none) -}}{%- endif -%}
    {%- set rows = run_query("select plan from " ~ onefold._unsampled(relation)) if load_relation(relation) else [] -%}
    {%- set plan = fromjson(rows[0][0]) if rows | length else none -%}
    {%- if plan and plan.fingerprint == onefold._fingerprint(var_name, name) -%} {{- return(plan) -}}{%- endif -%}
    {%- set cause = "was made from another declaration" if plan else "has not been built" -%}
    {%- do onefold._stop_unless_compiling("The plan of " ~ name ~ " " ~ cause, name) -%}
    {{- return(none) -}}
{% endmacro %}


{#- What a model compiles to before there is a plan. -#}
{% macro _unplanned() %} {{- return("select cast(null as integer) as awaits_dbt_build where false") -}} {% endmacro %}


{% macro _is_sampled() %}
    {{- return(invocation_args_dict.get("empty") or invocation_args_dict.get("sample")) -}}
{% endmacro %}


{#- A relation's name. `--empty` and `--sample` filter the sources, and must not filter anything a second time. -#}
{% macro _unsampled(relation) %}
    {{- return(relation.render() if relation.render is defined else relation) -}}
{% endmacro %}


{% macro _model(name) %} {{- return(onefold._unsampled(ref(name))) -}} {% endmacro %}


{% macro _step(entity, step) %} {{- return(onefold._model("int_" ~ entity ~ "__" ~ step)) -}} {% endmacro %}


{% macro _column_names(relation) %}
    {%- set columns = adapter.get_column_schema_from_query("select * from " ~ relation ~ " where false") -%}
    {{- return(columns | map(attribute="name") | list) -}}
{% endmacro %}
