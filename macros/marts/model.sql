{% macro scoring_model(entity) %}
    {%- set models = onefold._step(entity, "models") %}
    select *
    from {{ models }}
    where model_number = (select max(model_number) from {{ models }})
{% endmacro %}
