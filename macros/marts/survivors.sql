{#- For each entity, the winning value of every field and the record that gave it. -#}
{% macro survivors(entity) %}
    {%- set records, keys = onefold._step(entity, "records"), onefold._step(entity, "keys") -%}
    {%- set crosswalk = onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- do onefold._common_build(plan, [records, keys]) -%}
    {%- set slot_count = plan.fields.values() | map(attribute="slots") | map("length") | max -%}
    {%- set voted = [] -%}
    {%- for names in plan.choices if "most_common" in plan.settings.fields[names[0]].keep -%}
        {%- do voted.append(names[0]) -%}
    {%- endfor %}
    with
        members as ({{ onefold._members(plan, crosswalk, records, keys) }}),

        -- A row per record, and one more for each further column of a field.
        candidates as (
            {%- for position in range(slot_count) %}
                {{ onefold._candidates(plan, position) }} {{ "union all" if not loop.last }}
            {%- endfor %}
        ),

        {%- for name in voted %}
            votes_{{ loop.index }} as (
                select entity_id, {{ onefold._quote(name) }} as value, bit_count(bit_or(_source_bit)) as votes
                from candidates
                {% if slot_count == 1 %} where _group_size > 2 {% endif %}
                group by entity_id, {{ onefold._quote(name) }}
                having bit_count(bit_or(_source_bit)) > 1
            ),
        {%- endfor %}

        chosen as (
            select
                candidates.entity_id,
                {%- for names in plan.choices %}
                    {%- set votes = "votes_" ~ (voted.index(names[0]) + 1) ~ ".votes" if names[0] in voted else none %}
                    {{ onefold._choice(plan, names, votes) }} as _choice_{{ loop.index }},
                {%- endfor %}
                {%- for name, field in plan.settings.fields.items() if field.keep[0] in ("all", "concatenate") %}
                    {{ onefold._pooled(name, field.keep[0]) }} as {{ onefold._quote(name) }},
                {%- endfor %}
                max(_group_size) as record_count,
                cast(bit_count(bit_or(_source_bit)) as bigint) as source_count,
                min(quality) as quality
            from candidates
            {%- for name in voted %}
                left join
                    votes_{{ loop.index }}
                    on candidates.entity_id = votes_{{ loop.index }}.entity_id
                    and candidates.{{ onefold._quote(name) }} = votes_{{ loop.index }}.value
            {%- endfor %}
            group by candidates.entity_id
        )

    select
        entity_id,
        {%- for names in plan.choices %}
            {%- set choice = "_choice_" ~ loop.index %}
            {%- for name in names %}
                {%- set value = choice ~ ".value_" ~ loop.index %}
                {%- if plan.settings.fields[name].keep[0] not in ("all", "concatenate") %}
                    {{ value }} as
                {%- endif %} {{ onefold._quote(name) }},
                case
                    when {{ value }} is not null then {{ choice }}.record_tag
                end as {{ onefold._quote("_from_" ~ name) }},
            {%- endfor %}
        {%- endfor %}
        record_count,
        source_count,
        quality
    from chosen
{% endmacro %}


{#- Every record of the crosswalk with its values, and what cleansing found that survivorship needs. -#}
{% macro _members(plan, crosswalk, records, keys) %}
    {%- set ordered = plan.fields.values() | selectattr("is_ordered_by_key") | map(attribute="name") | list %}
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
        {%- for name in ordered %}
            keys.{{ onefold._quote(name) }} as {{ onefold._quote("_key_" ~ name) }},
        {%- endfor %}
        keys._ignored
    from {{ crosswalk }} as crosswalk
    left join
        {{ records }} as records
        on crosswalk.source_name = records.source_name
        and crosswalk.record_id = records.record_id
    left join
        {{ keys }} as keys on crosswalk.source_name = keys.source_name and crosswalk.record_id = keys.record_id
        {% if not ordered %} and keys._ignored is not null {% endif %}
{% endmacro %}


{% macro _candidates(plan, position) %}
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
            {{ onefold._quote(slot) }} as {{ onefold._quote(field.name) }},
            {{ onefold._is_real(plan, field, slot) }} as {{ onefold._quote("_real_" ~ field.name) }},
            {%- if field.is_ordered_by_key %} {{ onefold._quote("_key_" ~ field.name) }}, {%- endif %}
        {%- endfor %}
        {{ position }} as _slot
    from members
{% endmacro %}


{% macro _is_real(plan, field, slot) %}
    {%- set is_junk = "ignored.field = " ~ onefold._text(field.name) -%}
    {%- if field.slots | length > 1 or plan.settings.fields[field.name].history -%}
        {%- set is_junk = is_junk ~ " and ignored.value = " ~ onefold._as_text(onefold._quote(slot)) -%}
    {%- endif -%}
    {{- return(onefold._quote(slot) ~ " is not null and not " ~ onefold._any("_ignored", "ignored", is_junk)) -}}
{% endmacro %}
