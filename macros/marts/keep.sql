{#- An aggregate over an entity's candidates: the record chosen for one field or one group, with its values. -#}
{% macro _choice(plan, names) %}
    {%- set lead = plan.fields[names[0]] -%}
    {%- set is_real = onefold._quote("_real_" ~ lead.name) -%}
    {%- set values = {"_record_tag": "_record_tag"} -%}
    {%- set real_flags = [] -%}
    {%- for name in names -%}
        {%- do values.update({onefold._quote(name): "candidates." ~ onefold._quote(name)}) -%}
        {%- do real_flags.append("cast(" ~ onefold._quote("_real_" ~ name) ~ " as integer)") -%}
    {%- endfor -%}
    {%- set real_count = real_flags | join("\n" ~ " " * 20 ~ "+ ") -%}

    {%- set order = [(is_real, "desc")] -%}
    {%- if names | length > 1 -%}
        {#- If no record has the group's first field, the one with most of its other fields wins. -#}
        {%- set lines = ["case when " ~ is_real ~ " then 0 else", "    " ~ real_count, "end"] -%}
        {%- do order.append((onefold._lines(lines, 16), "desc")) -%}
    {%- endif -%}
    {%- do order.append((values[onefold._quote(lead.name)] ~ " is null", "asc")) -%}
    {%- for strategy in plan.settings.fields[lead.name].keep if strategy not in ("all", "concatenate") -%}
        {%- do order.extend(onefold._sort_keys(strategy, lead)) -%}
    {%- endfor -%}
    {%- if plan.sources.values() | selectattr("updated_at") | list -%}
        {%- do order.extend([("_source_rank", "asc"), ("_recency", "desc nulls last")]) -%}
    {%- endif -%}
    {%- do order.append(("record_key", "asc")) -%}
    {%- if onefold._most_columns(plan) > 1 -%}
        {%- do order.extend([(real_count, "desc"), ("_column_number", "asc")]) -%}
    {%- endif -%}
    {{- return(onefold._first(values, order | unique | list)) -}}
{% endmacro %}


{#- One `keep` strategy as sort keys, best first. -#}
{% macro _sort_keys(strategy, field) %}
    {%- set value = "candidates." ~ onefold._quote(field.name) -%}
    {%- set length = "length(" ~ onefold._as_text(value) ~ ")" -%}
    {%- set truth = "try_cast(" ~ value ~ " as boolean)" -%}
    {#- Text that is a number sorts as one, so that 100 is larger than 9. -#}
    {%- set sortable = onefold._quote("_key_" ~ field.name) if field.is_ordered_by_key else value -%}
    {%- set size = [onefold._as_number(sortable), sortable] if field.kind == "text" else [value] -%}
    {%- set sort_keys, direction = {
        "most_common": ([onefold._votes_for(field.name) ~ ".source_count"], "desc nulls last"),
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


{#- The name of the CTE that counts the sources behind each value of a field. -#}
{% macro _votes_for(name) %} {{- return(onefold._quote("votes_for_" ~ name)) -}} {% endmacro %}


{#- An aggregate of a field's distinct real values, or of its junk where it has nothing else. -#}
{% macro _pooled(name, strategy) %}
    {%- set value = "candidates." ~ onefold._quote(name) -%}
    {%- set values = onefold._lines([
        "coalesce(",
        "    " ~ onefold._distinct_list(value, onefold._quote("_real_" ~ name)) ~ ",",
        "    " ~ onefold._distinct_list(value, value ~ " is not null"),
        ")",
    ]) -%}
    {{- return(values if strategy == "all" else onefold._joined(values, ", ")) -}}
{% endmacro %}
