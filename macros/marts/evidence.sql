{#- The columns that add up to a score together with the fields' weights. Without scoring they are null. -#}
{% macro _prior_and_rival(plan) %}
    {%- if plan.settings.scoring -%}
    scored.prior_bits,
    scored.rival,
    scored.rival_bits
    {%- else -%}
    cast(null as float) as prior_bits,
    {{ onefold._as_text("null") }} as rival,
    cast(null as float) as rival_bits
    {%- endif %}
{%- endmacro %}


{#- Joins the input `scored`. Its evidence explains a pair only if the pair's score came from it. -#}
{% macro _join_evidence(pairs, right_key) -%}
left join scored
    on {{ pairs }}.left_key = scored.left_key
    and {{ right_key }} = scored.right_key
    and {{ pairs }}.score = scored.score
{%- endmacro %}
