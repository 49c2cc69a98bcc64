{#- Pairwise and B-cubed accuracy on the labelled records. Empty without labels. -#}
{% macro accuracy(entity) %}
    {%- set labels, crosswalk = onefold._step(entity, "labels"), onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif %}
    with
        labels as (
            select distinct
                {%- for column in ("source_name", "record_id", "label") %}
                    {{ onefold._trimmed(onefold._as_text(column)) }} as {{ column }}{{ "," if not loop.last }}
                {%- endfor %}
            from {{ labels }}
        ),

        cells as (
            select crosswalk.entity_id, labels.label, cast(count(*) as double) as shared
            from labels
            inner join
                {{ crosswalk }} as crosswalk
                on labels.source_name = crosswalk.source_name
                and labels.record_id = crosswalk.record_id
            where labels.label is not null
            group by crosswalk.entity_id, labels.label
        ),

        sized as (
            select
                shared,
                sum(shared) over (partition by entity_id) as found,
                sum(shared) over (partition by label) as truth
            from cells
        ),

        measured as (
            select
                cast(sum(shared) as bigint) as labelled_count,
                coalesce(sum(shared * (shared - 1)) / nullif(sum(shared * (found - 1)), 0), 1) as pairwise_precision,
                coalesce(sum(shared * (shared - 1)) / nullif(sum(shared * (truth - 1)), 0), 1) as pairwise_recall,
                sum(shared * shared / found) / sum(shared) as bcubed_precision,
                sum(shared * shared / truth) / sum(shared) as bcubed_recall
            from sized
        )

    select
        labelled_count,
        {%- for kind in ("pairwise", "bcubed") %}
            {{ kind }}_precision,
            {{ kind }}_recall,
            coalesce(
                2 * {{ kind }}_precision * {{ kind }}_recall / nullif({{ kind }}_precision + {{ kind }}_recall, 0), 0
            ) as {{ kind }}_f1,
        {%- endfor %}
        cast({{ plan.settings.labels.min_f1 if plan.settings.labels else "null" }} as double) as min_f1
    from measured
    where labelled_count > 0
{% endmacro %}
