{#- The CTE `named_records`, from the inputs `keys` and `crosswalk`: the source and id behind each record key. -#}
{% macro _named_records(plan) -%}
named_records as (
    select
        keys.record_key,
        keys.source_name,
        keys.record_id
    from keys
    {%- if plan.settings.erasures %}
    -- The crosswalk has no erased records.
    inner join crosswalk
        on keys.source_name = crosswalk.source_name
        and keys.record_id = crosswalk.record_id
    {%- endif %}
)
{%- endmacro %}


{% macro _join_pair(pairs) -%}
inner join named_records as left_record on {{ pairs }}.left_key = left_record.record_key
inner join named_records as right_record on {{ pairs }}.right_key = right_record.record_key
{%- endmacro %}


{% macro _pair_names() -%}
    left_record.source_name as left_source,
    left_record.record_id as left_record_id,
    right_record.source_name as right_source,
    right_record.record_id as right_record_id
{%- endmacro %}
