{#- Stops before the lookup's table is replaced, so that a failed build leaves the last good one. -#}
{% macro _check_lookup(plan, tables) %}
    {%- if not plan.is_plain_sql -%} {%- do onefold._require_current_matches(plan, tables) -%} {%- endif -%}
    {%- if plan.settings.when_none == "fail" -%}
        {%- set cure = "Add them to the lookup table, or set `when_none` to nulls or defaults." -%}
        {%- do onefold._refuse_rows(plan, tables, "= 0", "no match", cure) -%}
    {%- endif -%}
    {%- if plan.settings.when_many == "fail" -%}
        {%- set cure = "Add a key that tells the lookup rows apart, or set `when_many` to first, last or nulls." -%}
        {%- do onefold._refuse_rows(plan, tables, "> 1", "several equally good matches", cure) -%}
    {%- endif -%}
{% endmacro %}


{% macro _require_current_matches(plan, tables) %}
    {%- set stamp = ["_onefold_from", plan.fingerprint] -%}
    {%- for side in ("input", "lookup") -%}
        {%- set inputs = onefold._inputs({"summed": tables[side ~ "_rows"]}) -%}
        {%- do stamp.append(run_query(inputs ~ " select " ~ plan.checksum[side] ~ " from summed")[0][0]) -%}
    {%- endfor -%}
    {%- if stamp | join("_") not in onefold._column_names(tables.matches) -%}
        {%- do onefold._stop_unless_compiling(
            "The matches of " ~ plan.name ~ " were made from other rows", plan.name
        ) -%}
    {%- endif -%}
{% endmacro %}


{#- Names each offending row by its first columns and its keys. -#}
{% macro _refuse_rows(plan, tables, count_condition, fault, cure, most_shown=10) %}
    {%- set shown = {} -%}
    {%- for name in onefold._column_names(tables.input_rows)[:3] -%}
        {%- do shown.update({name: onefold._quote(name)}) -%}
    {%- endfor -%}
    {%- for key in plan.key_plans if key.value.input not in shown.values() -%}
        {%- do shown.update({key.value.input.strip('"`'): key.value.input}) -%}
    {%- endfor -%}
    {%- set query %}
        {{ onefold._chosen_rows(plan, tables) }},
        refused as (
            select
                {%- for sql in shown.values() %}
                {{ onefold._as_text(sql) }} as _onefold_{{ loop.index }}{{ "," if not loop.last }}
                {%- endfor %}
            {{ onefold._input_with_matches(plan) }}
            where {{ onefold._match_count(plan) }} {{ count_condition }}
        )
        select *, (select count(*) from refused) as _onefold_rows
        from refused
        order by {{ range(1, shown | length + 1) | join(" asc nulls last, ") }} asc nulls last
        limit {{ most_shown }}
    {% endset -%}
    {%- set rows, lines = run_query(query), [] -%}
    {%- for row in rows -%}
        {%- set values = [] -%}
        {%- for name in shown -%}
            {%- set value = row[loop.index0] -%}
            {%- do values.append(
                name ~ " = " ~ ("null" if value is none else onefold._text(value | string | truncate(80)))
            ) -%}
        {%- endfor -%}
        {%- do lines.append("  " ~ values | join(", ")) -%}
    {%- endfor -%}
    {%- if lines -%}
        {%- set total = rows[0]["_onefold_rows"] | int -%}
        {%- set heading = "The lookup " ~ plan.name ~ " found " ~ fault ~ " for " ~ total ~ " of its input rows:" -%}
        {%- set rest = ["  and " ~ (total - most_shown) ~ " more"] if total > most_shown else [] -%}
        {%- do onefold._stop(([heading] + lines + rest + [cure]) | join("\n")) -%}
    {%- endif -%}
{% endmacro %}
