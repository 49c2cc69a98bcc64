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


{#- Sets columns to null in the ledger's rows about the records whose hashes a select gives as record_hash.
    Parquet has no update, so Spark writes the ledger anew. -#}
{% macro _blank_records(ledger, columns, hashes) %}
    {%- set is_named = "named.record_hash = " ~ onefold._record_hash("stored.source_name", "stored.record_id") -%}
    {%- if onefold._is_spark() -%}
        {%- set rows %}
            select
                stored.* except ({{ columns | join(", ") }})
                {%- for column in columns %}, if(named.record_hash is null, {{ column }}, null) as {{ column }}{% endfor %}
            from {{ ledger }} as stored
            left join (select distinct record_hash from ({{ hashes }})) as named on {{ is_named }}
        {%- endset -%}
        {%- do adapter.rewrite_history(ledger, rows) -%}
    {%- else -%}
        {%- set update %}
            update {{ ledger }} as stored
            set {{ columns | join(" = null, ") }} = null
            from (select distinct record_hash from ({{ hashes }})) as named
            where {{ is_named }}
        {%- endset -%}
        {%- do run_query(update) -%}
    {%- endif -%}
{% endmacro %}


{% macro _delete(table, condition) %}
    {%- if onefold._is_spark() -%}
        {%- do adapter.overwrite(table, "select * from " ~ table ~ " where not (" ~ condition ~ ")") -%}
    {%- else -%} {%- do run_query("delete from " ~ table ~ " where " ~ condition) -%}
    {%- endif -%}
{% endmacro %}


{#- `replacing` is the empty table or the view that has the copy's name so far, or none. It may be the original. -#}
{% macro _copy_table(original, copy, replacing) %}
    {%- set staged = copy.incorporate(path={"identifier": copy.identifier ~ "__inherited"}) -%}
    {%- do run_query("drop table if exists " ~ staged) -%}
    {%- if onefold._is_spark() -%} {%- do adapter.clear_folder(staged) -%} {%- endif -%}
    {%- set format = " using parquet" if onefold._is_spark() else "" -%}
    {%- do run_query("create table " ~ staged ~ format ~ " as select * from " ~ original) -%}
    {%- if replacing -%} {%- do adapter.drop_relation(replacing) -%} {%- endif -%}
    {%- do run_query(
        "alter table "
        ~ staged
        ~ " rename to "
        ~ (copy if onefold._is_spark() else adapter.quote(copy.identifier))
    ) -%}
    {%- do adapter.cache_added(copy) -%}
{% endmacro %}
