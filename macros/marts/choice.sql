{#- The CTEs that end in `choice_<number>`: per entity, the record and values chosen for one field or one group. -#}
{% macro _choice(plan, names, number) %}
    {%- set lead = plan.fields[names[0]] -%}
    {%- set keep = plan.settings.fields[lead.name].keep -%}
    {%- set is_pooled = keep[0] in ("all", "concatenate") -%}
    {%- set trust = "_source_rank, _recency desc nulls last, record_key, slot" %}
    candidates_{{ number }} as (
        {%- for slot in lead.slots %}
            {%- set position = loop.index0 %}
            select
                entity_id,
                record_key,
                _source_rank,
                _recency,
                {{ position }} as slot,
                {%- for name in names %}
                    {{ onefold._value_beside(plan.fields[name], position) }} as value_{{ loop.index }},
                {%- endfor %}
                {%- if lead.is_ordered_by_key %} {{ onefold._quote("_key_" ~ lead.name) }} as sort_key, {%- endif %}
                {{ onefold._is_real(plan, lead, slot) }} as is_real
            from members
            {% if names | length == 1 %}
                where {{ onefold._quote(slot) }} is not null {% endif %} {{ "union all" if not loop.last }}
        {%- endfor %}
    ),

    {%- if "most_common" in keep %}
        votes_{{ number }} as (
            select entity_id as voted_entity_id, value_1 as voted_value, count(distinct _source_rank) as votes
            from candidates_{{ number }}
            group by entity_id, value_1
        ),
    {%- endif %}

    ranked_{{ number }} as (
        select
            *,
            row_number() over (
                partition by entity_id
                order by
                    is_real desc,
                    {%- if names | length > 1 %}
                        case
                            when not is_real
                            then
                                0
                                {%- for name in names[1:] %}
                                    + cast(value_{{ loop.index + 1 }} is not null as integer)
                                {%- endfor %}
                        end desc,
                        value_1 is null,
                    {%- endif %}
                    {%- for strategy in keep if strategy not in ("all", "concatenate") %}
                        {{ onefold._preference(strategy, lead) }},
                    {%- endfor %}
                    {{ trust }}
            ) as place
            {%- if is_pooled %}, bool_or(is_real) over (partition by entity_id) as has_real {%- endif %}
        from candidates_{{ number }}
        {%- if "most_common" in keep %}
            left join votes_{{ number }} on entity_id = voted_entity_id and value_1 = voted_value
        {%- endif %}
    ),

    choice_{{ number }} as (
        {%- if is_pooled %}
            {%- set pooled = "array_sort(array_distinct(array_agg(value_1)))" %}
            select
                entity_id,
                min_by(record_key, place) as record_key,
                {{ pooled if keep[0] == "all" else onefold._joined(pooled, ", ") }} as value_1
            from ranked_{{ number }}
            where is_real or not has_real
            group by entity_id
        {%- else %}select * from ranked_{{ number }} where place = 1
        {%- endif %}
    )
{%- endmacro %}


{#- In a group, a field's second column goes with the first field's second column. -#}
{% macro _value_beside(field, position) %}
    {{- return(onefold._quote(field.slots[position if position < field.slots | length else 0])) -}}
{% endmacro %}


{% macro _is_real(plan, field, slot) %}
    {%- set is_junk = "ignored.field = " ~ onefold._text(field.name) -%}
    {%- if field.slots | length > 1 or plan.settings.fields[field.name].history -%}
        {%- set is_junk = is_junk ~ " and ignored.value = " ~ onefold._as_text(onefold._quote(slot)) -%}
    {%- endif -%}
    {{- return(onefold._quote(slot) ~ " is not null and not " ~ onefold._any("_ignored", "ignored", is_junk)) -}}
{% endmacro %}


{#- One `keep` strategy as sort keys, best first. -#}
{% macro _preference(strategy, field) %}
    {%- set value = "sort_key" if field.is_ordered_by_key else "value_1" -%}
    {%- set length = "length(" ~ onefold._as_text("value_1") ~ ")" -%}
    {#- Text that is a number sorts as one, so that 100 is larger than 9. -#}
    {%- set size = ["try_cast(" ~ value ~ " as double)", value] if field.kind == "text" else [value] -%}
    {%- set sort_keys, direction = {
        "most_common": (["votes"], "desc nulls last"),
        "most_recent": (["_recency"], "desc nulls last"),
        "oldest": (["_recency"], "asc nulls first"),
        "most_trusted": (["_source_rank"], "asc"),
        "longest": ([length], "desc nulls last"),
        "shortest": ([length], "asc nulls last"),
        "largest": (size, "desc nulls last"),
        "smallest": (size, "asc nulls last"),
        "any_true": (["try_cast(value_1 as boolean)"], "desc nulls last"),
        "all_true": (["try_cast(value_1 as boolean)"], "asc nulls last"),
    }[strategy] -%}
    {{- return(sort_keys | join(" " ~ direction ~ ", ") ~ " " ~ direction) -}}
{% endmacro %}
