{#- The current records of all sources. Rows with a `_fault` are passed on for the keys model to report. -#}
{% macro records(entity, source_names) %}
    {%- set inputs = onefold._referenced_crosswalks(entity) -%}
    {%- for name in source_names -%}
        {%- do inputs.update({"staged__" ~ name: onefold._model("stg_" ~ entity ~ "__" ~ name)}) -%}
    {%- endfor -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs(inputs) }}
{%- for source in plan.sources.values() if onefold._fields_with_history(plan, source) %},

{{ onefold._former_values(plan, source) }}
{%- endfor %}
{%- for source in plan.sources.values() %}

{{ onefold._current_records(plan, source) }}
{%- if not loop.last %}

union all
{%- endif %}
{%- endfor %}
{%- endmacro %}


{% macro _current_records(plan, source) %}
    {%- set references, with_history = {}, onefold._fields_with_history(plan, source) -%}
select
    {{ onefold._text(source.name) }} as source_name,
    {{ source.rank }} as source_rank,
    staged.record_id,
    {%- for field in plan.fields.values() %}
    {%- set settings = plan.settings.fields[field.name] %}
    {%- for slot in field.slots %}
    {%- set column = onefold._quote(slot) %}
    {%- if loop.index > source.columns.get(field.name, []) | length %}
    {{ onefold._as_text("null") if field.kind == "text" else "null" }} as {{ column }},
    {%- elif settings.references %}
    {%- do references.update({slot: settings.references}) %}
    {{ onefold._quote("entity_of_" ~ slot) }}.entity_id as {{ column }},
    {%- else %}
    staged.{{ column }},
    {%- endif %}
    {%- if "most_recent" in settings.keep %}
    {%- set changed = onefold._quote("_changed_" ~ slot) %}
    {{ onefold._recency(source, changed if loop.index <= source.columns.get(field.name, []) | length) }} as {{ changed }},
    {%- endif %}
    {%- endfor %}
    {%- if settings.history %}
    {%- set former = "former." ~ onefold._quote(field.name) if field.name in with_history else "null" %}
    {{ former }} as {{ onefold._quote("_former_" ~ field.name) }},
    {%- endif %}
    {%- endfor %}
    {{ onefold._recency(source, "_updated_at") }} as _recency,
    {{ "staged._fault" if source.updated_at else onefold._as_text("null") ~ " as _fault" }},
    cast(null as boolean) as {{ onefold._plan_stamp(plan) }}
from staged__{{ source.name }} as staged
{%- for slot, target in references.items() %}
{%- set alias = onefold._quote("entity_of_" ~ slot) %}
left join crosswalk__{{ target.entity }} as {{ alias }}
    on {{ alias }}.source_name = {{ onefold._text(target.source if target.source is string else target.source[source.name]) }}
    and {{ alias }}.record_id = staged.{{ onefold._quote(slot) }}
{%- endfor %}
{%- if with_history %}
left join former__{{ source.name }} as former on former.record_id = staged.record_id
{%- endif %}
{%- if source.updated_at %}
where (staged._is_latest and (staged._is_wanted or staged._fault is not null))
    or (staged.record_id is null and staged._is_wanted)
    or staged._fault = 'bad_updated_at'
{%- endif %}
{%- endmacro %}


{#- A staged column that holds an `updated_at`, as a number that all sources share. -#}
{% macro _recency(source, column) %}
    {%- if not source.updated_at or not column -%} {{- return("cast(null as double)") -}}{%- endif -%}
    {%- if source.updated_at.kind == "time" -%} {{- return(onefold._epoch("staged." ~ column)) -}}{%- endif -%}
    {{- return("cast(staged." ~ column ~ " as double)") -}}
{% endmacro %}


{#- The fields with `history` of which this source has former values. -#}
{% macro _fields_with_history(plan, source) %}
    {%- set names = [] -%}
    {%- for name in source.columns if source.updated_at and plan.settings.fields[name].history -%}
        {%- do names.append(name) -%}
    {%- endfor -%}
    {{- return(names) -}}
{% endmacro %}


{% macro _former_values(plan, source) -%}
former__{{ source.name }} as (
    select
        record_id
        {%- for name in onefold._fields_with_history(plan, source) %},
        {%- set values = [] %}
        {%- for slot in plan.fields[name].slots[: source.columns[name] | length] %}
            {%- set type = "TIMESTAMP WITH TIME ZONE" if plan.fields[name].has_time_zone else none %}
            {%- do values.append(onefold._as_text(onefold._quote(slot), type)) %}
        {%- endfor %}
        array_distinct(flatten(array_agg(
            {{ onefold._list(values) }}
        ))) as {{ onefold._quote(name) }}
        {%- endfor %}
    from staged__{{ source.name }}
    where not _is_latest
    group by record_id
)
{%- endmacro %}


{#- Refs must be known when dbt parses, which is before the declaration is validated. -#}
{% macro _referenced_crosswalks(entity) %}
    {%- set crosswalks = {} -%}
    {%- set fields = onefold._declared("onefold_entities", [entity, "fields"]) -%}
    {%- for name in (fields if fields is mapping else []) -%}
        {%- set target = onefold._declared("onefold_entities", [entity, "fields", name, "references", "entity"]) -%}
        {%- if target is string and target != entity and onefold._declared("onefold_entities", [target]) -%}
            {%- do crosswalks.update({"crosswalk__" ~ target: onefold._model(target ~ "_crosswalk_all")}) -%}
        {%- endif -%}
    {%- endfor -%}
    {{- return(crosswalks) -}}
{% endmacro %}
