{#- For `from`: the ledger without the rows of a run that was killed. On Spark, a run's own row is stored last. -#}
{% macro _finished_runs(ledger) %}
    {%- if not onefold._is_spark() -%} {{- return(ledger) -}}{%- endif -%}
    {%- set lines = [
        ledger,
        "where array_contains(",
        "    (select array_agg(run_number) from " ~ ledger ~ " where kind = 'run'),",
        "    run_number",
        ")",
    ] -%}
    {{- return(onefold._lines(lines, 4)) -}}
{% endmacro %}


{#- Sets columns to null in the ledger's assignments whose `hash` is among those that a select gives as record_hash.
    Parquet has no update, so Spark writes the ledger anew, but only if there are any. -#}
{% macro _blank_assignments(ledger, columns, hash, hashes) %}
    {%- set is_named = "assignments.kind = 'assignment' and named.record_hash = " ~ hash -%}
    {%- if not onefold._is_spark() %}
        update {{ ledger }} as assignments
        set {{ columns | join(" = null, ") }} = null
        from ({{ hashes }}) as named
        where {{ is_named }}
    {%- elif execute and run_query(hashes ~ " limit 1") | length -%}
        {%- set rows %}
            select
                assignments.* except ({{ columns | join(", ") }})
                {%- for column in columns %}, if(named.record_hash is null, {{ column }}, null) as {{ column }}{% endfor %}
            from {{ ledger }} as assignments
            left join (select distinct record_hash from ({{ hashes }})) as named on {{ is_named }}
        {%- endset -%}
        {%- do adapter.rewrite_history(ledger, rows) -%}
    {%- endif %}
{% endmacro %}
