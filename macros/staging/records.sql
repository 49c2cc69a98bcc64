{#- The current records of all sources. Rows with a `_fault` are passed on for the keys model to report. -#}
{% macro records(entity, source_names) %}
    {%- set staged = {} -%}
    {%- for name in source_names -%}
        {%- do staged.update({name: onefold._model("stg_" ~ entity ~ "__" ~ name)}) -%}
    {%- endfor -%}
    {%- set crosswalks = onefold._referenced_crosswalks(entity) -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- for source in plan.sources.values() %}
        {{ onefold._current_records(plan, source, staged[source.name], crosswalks) }} {{ "union all" if not loop.last }}
    {%- endfor %}
{% endmacro %}


{% macro _current_records(plan, source, staged, crosswalks) %}
    {%- set joins = [] %}
    select
        {{ onefold._text(source.name) }} as source_name,
        {{ source.rank }} as source_rank,
        staged.record_id,
        {%- for field in plan.fields.values() %}
            {%- set settings = plan.settings.fields[field.name] -%}
            {%- set supplied = field.slots[: source.columns.get(field.name, []) | length] -%}
            {%- for slot in field.slots %}
                {%- set column = onefold._quote(slot) %}
                {%- if slot not in supplied %}
                    {{ onefold._as_text("null") if field.kind == "text" else "null" }} as {{ column }},
                {%- elif settings.references %}
                    {%- do joins.append((column, settings.references)) %} referenced_{{ joins | length }}.entity_id
                    as {{ column }},
                {%- else %} staged.{{ column }},
                {%- endif %}
            {%- endfor %}
            {%- if settings.history %}
                {{ "former." ~ onefold._quote(field.name) if source.updated_at and supplied else "null" }}
                as {{ onefold._quote("_former_" ~ field.name) }},
            {%- endif %}
        {%- endfor %}
        {%- if not source.updated_at %} cast(null as double) as _recency, {{ onefold._as_text("null") }} as _fault,
        {%- elif source.updated_at.kind == "time" %}
            {{ onefold._epoch("staged._updated_at") }} as _recency, staged._fault,
        {%- else %} cast(staged._updated_at as double) as _recency, staged._fault,
        {%- endif %}
        cast(null as boolean) as {{ onefold._plan_stamp(plan) }}
    from {{ staged }} as staged
    {%- for column, target in joins %}
        left join
            {{ crosswalks[target.entity] }} as referenced_{{ loop.index }}
            on referenced_{{ loop.index }}.source_name = {{ onefold._text(target.source) }}
            and referenced_{{ loop.index }}.record_id = staged.{{ column }}
    {%- endfor %}
    {%- if source.updated_at %}
            {{ onefold._join_former_values(plan, source, staged) }}
        where
            (staged._is_latest and (staged._is_wanted or staged._fault is not null))
            or (staged.record_id is null and staged._is_wanted)
            or staged._fault = 'bad_updated_at'
    {%- endif %}
{% endmacro %}


{% macro _join_former_values(plan, source, staged) %}
    {%- for name in source.columns if plan.settings.fields[name].history %}
        {%- if loop.first %}
            left join (select record_id
                    {%- endif %},
                    {%- set values = [] -%}
                    {%- for slot in plan.fields[name].slots[: source.columns[name] | length] -%}
                        {%- do values.append(onefold._as_text(onefold._quote(slot))) -%}
                    {%- endfor %}
                    array_distinct(flatten(array_agg({{ onefold._list(values) }}))) as {{ onefold._quote(name) }}
            {%- if loop.last %}
                    from {{ staged }}
                    where not _is_latest
                    group by record_id
                ) as former on former.record_id = staged.record_id
            {%- endif %}
    {%- endfor %}
{% endmacro %}


{#- Refs must be known when dbt parses, which is before the declaration is validated. -#}
{% macro _referenced_crosswalks(entity) %}
    {%- set crosswalks = {} -%}
    {%- set fields = onefold._declared("onefold_entities", [entity, "fields"]) -%}
    {%- for name in (fields if fields is mapping else []) -%}
        {%- set target = onefold._declared("onefold_entities", [entity, "fields", name, "references", "entity"]) -%}
        {%- if target is string and target != entity and onefold._declared("onefold_entities", [target]) -%}
            {%- do crosswalks.update({target: onefold._model(target ~ "_crosswalk_all")}) -%}
        {%- endif -%}
    {%- endfor -%}
    {{- return(crosswalks) -}}
{% endmacro %}
