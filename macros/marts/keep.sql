{#- An aggregate over an entity's candidates: the record chosen for one field or one group, with its values. -#}
{% macro _choice(plan, names, votes) %}
    {%- set lead = plan.fields[names[0]] -%}
    {%- set is_real = onefold._quote("_real_" ~ lead.name) -%}
    {%- set values = {"record_tag": "_record_tag"} -%}
    {%- set filled = [] -%}
    {%- for name in names -%}
        {%- do values.update({"value_" ~ loop.index: "candidates." ~ onefold._quote(name)}) -%}
        {%- do filled.append("cast(" ~ onefold._quote("_real_" ~ name) ~ " as integer)") -%}
    {%- endfor -%}

    {%- set has_slots = plan.fields.values() | map(attribute="slots") | map("length") | max > 1 -%}
    {%- set order = [(is_real, "desc")] -%}
    {%- if names | length > 1 -%}
        {#- Where no record has the group's first field, the fullest record is the most use. -#}
        {%- do order.append(("case when " ~ is_real ~ " then 0 else " ~ filled | join(" + ") ~ " end", "desc")) -%}
    {%- endif -%}
    {%- do order.append((values.value_1 ~ " is null", "asc")) -%}
    {%- for strategy in plan.settings.fields[lead.name].keep if strategy not in ("all", "concatenate") -%}
        {%- do order.extend(onefold._preference(strategy, lead, votes)) -%}
    {%- endfor -%}
    {%- if plan.sources.values() | selectattr("updated_at") | list -%}
        {%- do order.extend([("_source_rank", "asc"), ("_recency", "desc nulls last")]) -%}
    {%- endif -%}
    {%- do order.append(("record_key", "asc")) -%}
    {%- if has_slots -%} {%- do order.extend([(filled | join(" + "), "desc"), ("_slot", "asc")]) -%} {%- endif -%}
    {{- return(onefold._first(values, order)) -}}
{% endmacro %}


{#- One `keep` strategy as sort keys, best first. -#}
{% macro _preference(strategy, field, votes) %}
    {%- set value = "candidates." ~ onefold._quote(field.name) -%}
    {%- set length = "length(" ~ onefold._as_text(value) ~ ")" -%}
    {%- set truth = "try_cast(" ~ value ~ " as boolean)" -%}
    {#- Text that is a number sorts as one, so that 100 is larger than 9. -#}
    {%- set sized = onefold._quote("_key_" ~ field.name) if field.is_ordered_by_key else value -%}
    {%- set size = [onefold._as_number(sized), sized] if field.kind == "text" else [value] -%}
    {%- set sort_keys, direction = {
        "most_common": ([votes], "desc nulls last"),
        "most_recent": (["_recency"], "desc nulls last"),
        "oldest": (["_recency"], "asc nulls first"),
        "most_trusted": (["_source_rank"], "asc"),
        "longest": ([length], "desc nulls last"),
        "shortest": ([length], "asc nulls last"),
        "largest": (size, "desc nulls last"),
        "smallest": (size, "asc nulls last"),
        "any_true": ([truth], "desc nulls last"),
        "all_true": ([truth], "asc nulls last"),
    }[strategy] -%}
    {{- return(zip(sort_keys, [direction] * sort_keys | length) | list) -}}
{% endmacro %}


{#- An aggregate of a field's distinct real values, or of its junk where it has nothing else. -#}
{% macro _pooled(name, strategy) %}
    {%- set value = "candidates." ~ onefold._quote(name) -%}
    {%- set lists = [
        onefold._distinct_list(value, onefold._quote("_real_" ~ name)),
        onefold._distinct_list(value, value ~ " is not null"),
    ] -%}
    {%- set values = "coalesce(" ~ lists | join(", ") ~ ")" -%}
    {{- return(values if strategy == "all" else onefold._joined(values, ", ")) -}}
{% endmacro %}
