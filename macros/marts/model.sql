{% macro scoring_model(entity) %}
    {#- A model is stored along with the ledger's run, so what reads this view must wait for that. -#}
    {%- do ref(entity ~ "_ledger") -%}

{{ onefold._inputs({"models": onefold._step(entity, "models")}) }}

select *
from models
where model_number = (select max(model_number) from models)
    and topic <> 'learned_from'
{%- endmacro %}
