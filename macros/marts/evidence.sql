{#- What int_E__scored adds to the weights of the fields to make the score. Without scoring they are null. -#}
{% macro _prior_and_rival(plan) %}
    {%- if plan.settings.scoring %} scored.prior_bits, scored.rival, scored.rival_bits
    {%- else %}
        cast(null as float) as prior_bits, {{ onefold._as_text("null") }} as rival, cast(null as float) as rival_bits
    {%- endif %}
{%- endmacro %}


{#- The evidence of `pairs`, where it is what gave them their score. -#}
{% macro _join_evidence(scored, pairs, right_key) %}
    left join
        {{ scored }} as scored
        on {{ pairs }}.left_key = scored.left_key
        and {{ right_key }} = scored.right_key
        and {{ pairs }}.score = scored.score
{% endmacro %}
