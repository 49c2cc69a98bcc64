{% macro scoring_model(entity) -%}
{{ onefold._inputs({"models": onefold._step(entity, "models")}) }}

select *
from models
where model_number = (select max(model_number) from models)
{%- endmacro %}
