{#- Sources whose values of a field with `references` are not ids of the source that the declaration names. -#}
{% test references_resolve(model, entity) %}
    {%- set inputs = onefold._referenced_crosswalks(entity) -%}
    {%- set declared = onefold._declared("onefold_entities", [entity, "sources"]) -%}
    {%- for name in (declared if declared is mapping else []) -%}
        {%- do inputs.update({"staged__" ~ name: onefold._model("stg_" ~ entity ~ "__" ~ name)}) -%}
    {%- endfor -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan or onefold._is_sampled() -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set columns = [] -%}
    {%- for source in plan.sources.values() -%}
        {%- for name, expressions in source.columns.items() if plan.settings.fields[name].references -%}
            {%- for slot in plan.fields[name].slots[: expressions | length] -%}
                {%- do columns.append((source, name, slot, plan.settings.fields[name].references)) -%}
            {%- endfor -%}
        {%- endfor -%}
    {%- endfor -%}

{{ onefold._inputs(inputs) }},

counted as (
    {%- for source, name, slot, target in columns %}
    {%- set is_one_for_all = target.source is string %}
    {%- set named = target.source if is_one_for_all else target.source[source.name] %}
    select
        {{ onefold._text(source.name ~ "." ~ name) }} as entry,
        {{ onefold._text(target.entity ~ "." ~ named) }} as named_source,
        count(*) as value_count,
        count(named.record_id) as found_count,
        {#- One source for all is easily an oversight where the other entity has a source of this one's name. #}
        {{ "count(namesake.record_id)" if is_one_for_all and named != source.name else "0" }} as namesake_count
    from staged__{{ source.name }} as staged
    {%- for alias, source_name in (("named", named), ("namesake", source.name)) %}
    left join crosswalk__{{ target.entity }} as {{ alias }}
        on {{ alias }}.source_name = {{ onefold._text(source_name) }}
        and {{ alias }}.record_id = staged.{{ onefold._quote(slot) }}
    {%- endfor %}
    where staged.{{ onefold._quote(slot) }} is not null
        {{- " and staged._is_latest and staged._is_wanted" if source.updated_at }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    entry,
    found_count || ' of ' || value_count || ' values are ids of ' || named_source
    || case
        when namesake_count > 0 then ', and ' || namesake_count || ' of the source with its own name'
        else ''
    end
    || '; under `references.source`, name the right source for each source' as fault
from counted
where 2 * found_count < value_count or (namesake_count > 0 and namesake_count >= found_count)
{%- endtest %}
