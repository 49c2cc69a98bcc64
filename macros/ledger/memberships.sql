{#- CTEs from the input `ledger` to `memberships`: the spans of runs in which a record was in an entity.
    A span includes `from_run` and excludes `until_run`. -#}
{% macro _memberships() -%}
runs as (
    select
        run_number,
        coalesce(lead(run_number) over (order by run_number asc), run_number + 1) as next_run,
        row_number() over (order by run_number asc) as run_rank
    from ledger
    where kind = 'run'
),

{{ onefold._source_spans() }},

{{ onefold._record_spans() }},

{{ onefold._id_spans() }},

-- `greatest` and `least` skip nulls, which are open ends.
intersections as (
    select
        record_spans.source_name,
        record_spans.record_id,
        coalesce(id_spans.live_entity_id, record_spans.entity_id) as entity_id,
        greatest(record_spans.from_run, source_spans.from_run, id_spans.from_run) as from_run,
        least(record_spans.until_run, source_spans.until_run, id_spans.until_run) as until_run
    from record_spans
    inner join source_spans on record_spans.source_name = source_spans.source_name
    left join id_spans on record_spans.entity_id = id_spans.entity_id
    where record_spans.kind <> 'departure'
),

memberships as (
    select source_name, record_id, entity_id, from_run, until_run
    from intersections
    where from_run < until_run
)
{%- endmacro %}


{% macro _source_spans() -%}
source_runs as (
    select
        ledger.source_name,
        runs.run_number,
        runs.next_run,
        runs.run_rank - row_number() over (partition by ledger.source_name order by runs.run_number asc) as missed_runs
    from ledger
    inner join runs on ledger.run_number = runs.run_number
    where ledger.kind = 'source'
),

-- When each source was declared. A renamed source also has copies of its rows from before that.
source_spans as (
    select
        source_name,
        min(run_number) as from_run,
        max(next_run) as until_run
    from source_runs
    group by source_name, missed_runs
)
{%- endmacro %}


{% macro _record_spans() -%}
{#- Within a run a departure comes last, as in `_presence`. -#}
{%- set in_order = "partition by source_name, record_id order by run_number asc, kind = 'departure' asc" -%}
-- The rows of erased records have no record_id.
record_rows as (
    select
        source_name,
        record_id,
        entity_id,
        run_number,
        kind,
        lag(kind) over ({{ in_order }})
            as previous_kind
    from ledger
    where kind in ('assignment', 'revision', 'departure') and record_id is not null
),

-- When each record was present or absent, and the id assigned to it. A revision matters only as a return.
record_spans as (
    select
        source_name,
        record_id,
        entity_id,
        kind,
        run_number as from_run,
        lead(run_number) over ({{ in_order }})
            as until_run
    from record_rows
    where kind <> 'revision' or previous_kind = 'departure'
)
{%- endmacro %}


{% macro _id_spans() -%}
redirects as (
    select entity_id, live_entity_id, run_number
    from ledger
    where kind = 'redirect'
),

-- Where each id that was ever merged has led: first to itself, and then where its redirects say.
id_spans as (
    select
        entity_id,
        entity_id as live_entity_id,
        1 as from_run,
        min(run_number) as until_run
    from redirects
    group by entity_id
    union all
    select
        entity_id,
        live_entity_id,
        run_number as from_run,
        lead(run_number) over (partition by entity_id order by run_number asc) as until_run
    from redirects
)
{%- endmacro %}
