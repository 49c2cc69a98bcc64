{% macro links(entity) %}
    {%- set keys, clusters = onefold._step(entity, "keys"), onefold._step(entity, "clusters") -%}
    {%- set scored, crosswalk = onefold._step(entity, "scored"), onefold._model(entity ~ "_crosswalk") -%}
    {%- set plan = onefold._plan(entity) -%}
    {%- if not plan -%} {{- return(onefold._unplanned()) -}}{%- endif -%}
    {%- do onefold._common_build(plan, [keys, clusters, scored]) %}
    with
        named_records as ({{ onefold._named_records(plan, keys, crosswalk) }}),

        combinations as ({{ onefold._combinations(plan) }}),

        reasoned as (
            select
                links.left_key,
                links.right_key,
                links.priority,
                links.score,
                links.refused_because,
                case
                    when links.priority = 0
                    then 'override'
                    when links.priority < 0
                    then '{{ "pass" if plan.settings.passes else "score" }}'
                    else combinations.rule_name
                end as reason
            from {{ clusters }} as links
            left join combinations on links.priority = combinations.priority
            where links.record_key is null
        ),

        -- A pair that several combinations of one rule found is listed once.
        links as (
            select
                left_key,
                right_key,
                reason,
                min(priority) as priority,
                max(score) as score,
                max(refused_because) as refused_because
            from reasoned
            group by left_key, right_key, reason
        )

    select
        {{ onefold._pair_names() }},
        links.reason,
        links.score,
        links.refused_because is null as is_accepted,
        links.refused_because
        {%- for name, field in plan.settings.fields.items() if field.match %}
            {%- set evidence = onefold._quote(name ~ "_evidence") %},
            case
                {%- for word, role in (("same", "fields"), ("similar", "similar")) %}
                    {%- for combination in plan.combinations if name in combination[role] %}
                        when links.priority = {{ combination.priority }} then '{{ word }}'
                    {%- endfor %}
                {%- endfor %}
                when links.priority < 0
                then {{ "scored." ~ evidence if plan.settings.scoring else onefold._as_text("null") }}
            end as {{ evidence }}
            {%- if plan.settings.scoring %}, scored.{{ onefold._quote(name ~ "_weight") }} {%- endif %}
        {%- endfor %},
        {{ onefold._prior_and_rival(plan) }}
    from
        links {{ onefold._join_pair("links") }}
        {%- if plan.settings.scoring %}
            -- An exact duplicate (-2) has the evidence of its representative with itself. A rule's link has none.
            {%- set right_key = "case links.priority when -1 then links.right_key when -2 then links.left_key end" %}
            {{ onefold._join_evidence(scored, "links", right_key) }}
        {%- endif %}
{% endmacro %}
