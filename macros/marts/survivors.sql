{#- For each entity, the winning value of every field and the record that gave it.
    Working columns start with an underscore, which no field's name may. -#}
{% macro survivors(entity) %}
    {%- set records, keys = onefold._step(entity, "records"), onefold._step(entity, "keys") -%}
    {%- set crosswalk = onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- do onefold._common_build(plan, [records, keys]) -%}
    {%- set voted, pooled = [], [] -%}
    {%- for names in plan.choices -%}
        {%- set keep = plan.settings.fields[names[0]].keep -%}
        {%- if "most_common" in keep -%} {%- do voted.append(names[0]) -%} {%- endif -%}
        {%- if keep[0] in ("all", "concatenate") -%} {%- do pooled.append(names[0]) -%} {%- endif -%}
    {%- endfor -%}

{{ onefold._inputs({"crosswalk": crosswalk, "records": records, "keys": keys}) }},

{{ onefold._members(plan) }},

{{ onefold._candidates(plan) }},
{%- for name in voted %}

{{ onefold._votes_for(name) }} as (
    select
        entity_id,
        {{ onefold._quote(name) }} as value,
        bit_count(bit_or(_source_bit)) as source_count
    from candidates
    {%- if onefold._most_columns(plan) == 1 %}
    {#- Two records agree or tie, so their votes decide nothing. #}
    where _group_size > 2
    {%- endif %}
    group by entity_id, {{ onefold._quote(name) }}
    having bit_count(bit_or(_source_bit)) > 1
),
{%- endfor %}

-- For each field, or group of fields, the best candidate of each entity.
chosen as (
    select
        candidates.entity_id,
        {%- for names in plan.choices %}
        {{ onefold._choice(plan, names) }} as {{ onefold._quote("_best_" ~ names[0]) }},
        {%- endfor %}
        {%- for name in pooled %}
        {{ onefold._pooled(name, plan.settings.fields[name].keep[0]) }} as {{ onefold._quote(name) }},
        {%- endfor %}
        max(_group_size) as record_count,
        cast(bit_count(bit_or(_source_bit)) as bigint) as source_count,
        min(quality) as quality
    from candidates
    {%- for name in voted %}
    left join {{ onefold._votes_for(name) }}
        on candidates.entity_id = {{ onefold._votes_for(name) }}.entity_id
        and candidates.{{ onefold._quote(name) }} = {{ onefold._votes_for(name) }}.value
    {%- endfor %}
    group by candidates.entity_id
)

select
    entity_id,
    {%- for names in plan.choices %}
    {%- set best = onefold._quote("_best_" ~ names[0]) %}
    {%- for name in names %}
    {%- set column = onefold._quote(name) %}
    {{ column if name in pooled else best ~ "." ~ column ~ " as " ~ column }},
    case
        when {{ best }}.{{ column }} is not null then {{ best }}._record_tag
    end as {{ onefold._quote("_from_" ~ name) }},
    {%- endfor %}
    {%- endfor %}
    record_count,
    source_count,
    quality
from chosen
{%- endmacro %}


{#- The most columns that any source maps to one field. -#}
{% macro _most_columns(plan) %}
    {{- return(plan.fields.values() | map(attribute="slots") | map("length") | max) -}}
{% endmacro %}


{% macro _members(plan) %}
    {%- set ordered_by_key = plan.fields.values() | selectattr("is_ordered_by_key") | map(attribute="name") | list -%}
-- Each record with its entity, its values, and the columns in which cleansing found junk.
members as (
    select
        crosswalk.entity_id,
        crosswalk.quality,
        crosswalk.record_key,
        crosswalk.group_size as _group_size,
        {{ onefold._record_tag("crosswalk") }} as _record_tag,
        {{ onefold._bit("records.source_rank") }} as _source_bit,
        records.source_rank as _source_rank,
        records._recency,
        {%- for slot in plan.fields.values() | sum(attribute="slots", start=[]) %}
        records.{{ onefold._quote(slot) }},
        {%- endfor %}
        {%- for name in ordered_by_key %}
        keys.{{ onefold._quote(name) }} as {{ onefold._quote("_key_" ~ name) }},
        {%- endfor %}
        {{ onefold._field_of_each("keys._ignored", "column_name") }} as _junk_columns
    from crosswalk
    left join records
        on crosswalk.source_name = records.source_name
        and crosswalk.record_id = records.record_id
    left join keys
        on crosswalk.source_name = keys.source_name
        and crosswalk.record_id = keys.record_id
        {%- if not ordered_by_key %}
        and keys._ignored is not null
        {%- endif %}
)
{%- endmacro %}


{% macro _candidates(plan) -%}
-- A row per record, and one more for each further column of a field. A real value is neither null nor junk.
candidates as (
    {%- for position in range(onefold._most_columns(plan)) %}
    select
        entity_id,
        quality,
        record_key,
        _group_size,
        _record_tag,
        _source_bit,
        _source_rank,
        _recency,
        {%- for field in plan.fields.values() %}
        {#- A field with fewer columns repeats its first, so that a group stays whole. #}
        {%- set slot = field.slots[position if position < field.slots | length else 0] %}
        {{ onefold._quote(slot) }}{{ " as " ~ onefold._quote(field.name) if slot != field.name }},
        {{ onefold._quote(slot) }} is not null
            and array_contains(_junk_columns, {{ onefold._text(slot) }}) is not true
            as {{ onefold._quote("_real_" ~ field.name) }},
        {%- if field.is_ordered_by_key %}
        {{ onefold._quote("_key_" ~ field.name) }},
        {%- endif %}
        {%- endfor %}
        {{ loop.index }} as _column_number
    from members
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)
{%- endmacro %}
