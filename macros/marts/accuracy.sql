{#- Pairwise and B-cubed accuracy on the labelled records. -#}
{% macro accuracy(entity) %}
    {%- set labels, crosswalk = onefold._step(entity, "labels"), onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}} {%- endif -%}

{{ onefold._inputs({"labels": labels, "crosswalk": crosswalk}) }},

{{ onefold._accuracy(plan) }}

select * from accuracy
{%- endmacro %}


{#- CTEs from the inputs `labels` and `crosswalk` to `accuracy`. -#}
{% macro _accuracy(plan) %}
    {%- set columns = plan.side_tables.labels -%}
trimmed_labels as (
    select distinct
        {{ onefold._current_source(plan, columns.source_name.sql) }}
            as source_name,
        {{ onefold._typed_text(columns.record_id.sql) }}
            as record_id,
        {{ onefold._typed_text(columns.label.sql) }}
            as label
    from labels
),

-- How many records each entity that was found shares with each true one.
intersections as (
    select
        crosswalk.entity_id,
        trimmed_labels.label,
        cast(count(*) as double) as shared_count
    from trimmed_labels
    inner join crosswalk
        on trimmed_labels.source_name = crosswalk.source_name
        and trimmed_labels.record_id = crosswalk.record_id
    where trimmed_labels.label is not null
    group by crosswalk.entity_id, trimmed_labels.label
),

with_sizes as (
    select
        shared_count,
        sum(shared_count) over (partition by entity_id) as found_size,
        sum(shared_count) over (partition by label) as true_size
    from intersections
),

totals as (
    select
        cast(sum(shared_count) as bigint) as labelled_count,
        sum(shared_count * (shared_count - 1)) as correct_pairs,
        sum(shared_count * (found_size - 1)) as found_pairs,
        sum(shared_count * (true_size - 1)) as true_pairs,
        sum(shared_count * shared_count / found_size) / sum(shared_count) as bcubed_precision,
        sum(shared_count * shared_count / true_size) / sum(shared_count) as bcubed_recall
    from with_sizes
),

measures as (
    select
        *,
        coalesce(correct_pairs / nullif(found_pairs, 0), 1) as pairwise_precision,
        coalesce(correct_pairs / nullif(true_pairs, 0), 1) as pairwise_recall
    from totals
),

accuracy as (
    select
        labelled_count,
        {%- for kind in ("pairwise", "bcubed") %}
        {{ kind }}_precision,
        {{ kind }}_recall,
        coalesce(
            2 * {{ kind }}_precision * {{ kind }}_recall / nullif({{ kind }}_precision + {{ kind }}_recall, 0), 0
        ) as {{ kind }}_f1,
        {%- endfor %}
        cast({{ plan.settings.labels.min_f1 }} as double) as min_f1
    from measures
    where labelled_count > 0
)
{%- endmacro %}
