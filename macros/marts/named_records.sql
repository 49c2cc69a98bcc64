{#- The record keys of this build with their names, less the erased records. -#}
{% macro _named_records(plan, keys, crosswalk) %}
    select keys.record_key, keys.source_name, keys.record_id
    from {{ keys }} as keys
    {%- if plan.settings.erasures %}
        inner join
            {{ crosswalk }} as crosswalk
            on keys.source_name = crosswalk.source_name
            and keys.record_id = crosswalk.record_id
    {%- endif %}
{% endmacro %}


{% macro _join_pair(pairs) %}
    inner join named_records as left_record on {{ pairs }}.left_key = left_record.record_key
    inner join named_records as right_record on {{ pairs }}.right_key = right_record.record_key
{% endmacro %}


{% macro _pair_names() %}
    left_record.source_name as left_source,
    left_record.record_id as left_record_id,
    right_record.source_name as right_source,
    right_record.record_id as right_record_id
{%- endmacro %}
