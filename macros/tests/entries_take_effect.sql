{#- Rows of the overrides, labels or erasures that name no record that was ever seen, or perhaps the wrong one. -#}
{% test names_known_records(model, entity, table) %}
    {%- set entries, plan = onefold._step(entity, table), onefold._plan(entity) -%}
    {%- if not plan or onefold._is_sampled() -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set columns = plan.side_tables[table] -%}
    {%- set sides = [("left_source", "left_record_id"), ("right_source", "right_record_id"), ("source_name", "record_id")] -%}
    {%- set sides = sides | selectattr(0, "in", columns) | list -%}
    {%- set numeric = [] -%}

{{ onefold._inputs({table: entries, "ledger": model}) }},
{%- if sides %}

named as (
    {%- for source_name, record_id in sides %}
    {%- do numeric.append(record_id) if columns[record_id].kind == "number" %}
    select
        {{ onefold._current_source(plan, columns[source_name].sql) }}
            as source_name,
        {{ onefold._typed_text(columns[record_id].sql) }}
            as record_id,
        {{ "true" if record_id in numeric else "false" }} as is_numeric
    from {{ table }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
),
{%- endif %}
{%- if table == "erasures" %}
{%- set sql_of = {} %}
{%- for name, expression in columns.items() %}{% do sql_of.update({name: expression.sql}) %}{% endfor %}

{{ onefold._unmet_requests(sql_of) }},

-- Only the start of a value is shown, since this reaches the log.
unknown as (
    select
        subject || mark || case when mark = '=' then left(detail, 3) || '...' else detail end as entry
    from unmet_requests
)
{%- else %}

unknown as (
    select source_name || ':' || record_id as entry
    from named
    where record_id is not null
        and not exists (
            select 1 from ledger
            where ledger.source_name = named.source_name and ledger.record_id = named.record_id
        )
        and not exists (
            select 1 from ledger
            where ledger.record_hash = {{ onefold._record_hash("named.source_name", "named.record_id") }}
        )
        {%- for name, source in plan.settings.sources.items() if source.formerly %}
        and not exists (
            select 1 from ledger
            where named.source_name = {{ onefold._text(name) }}
                and ledger.record_hash = {{ onefold._record_hash(onefold._text(source.formerly), "named.record_id") }}
        )
        {%- endfor %}
)
{%- endif %}

select distinct
    entry,
    'no such record was ever seen' as fault
from unknown
{%- if numeric %}

union all

select distinct
    named.source_name || ':' || named.record_id as entry,
    'it is stored as a number and may mean ' || ledger.record_id || '; make the column text' as fault
from named
inner join ledger
    on named.source_name = ledger.source_name
    and {{ onefold._as_number("named.record_id") }}
        = {{ onefold._as_number("ledger.record_id") }}
where named.is_numeric
    and ledger.record_id like '0%'
    and named.record_id <> ledger.record_id
{%- endif %}
{%- endtest %}


{#- Values of the blocklist that lost a leading zero or a plus by being stored as numbers, and so block nothing. -#}
{% test blocklist_keeps_its_spelling(model, entity) %}
    {%- set blocklist, plan = onefold._step(entity, "blocklist"), onefold._plan(entity) -%}
    {%- if not plan or plan.side_tables.blocklist.value.kind != "number" -%} {{- return(onefold._unplanned()) -}} {%- endif -%}
    {%- set columns = plan.side_tables.blocklist -%}

{{ onefold._inputs({"blocklist": blocklist, "records": model}) }},

listed as (
    select
        lower({{ onefold._typed_text(columns.field.sql) }})
            as field,
        {{ columns.value.sql }} as value
    from blocklist
),

held as (
    {%- for name in plan.fields %}
    select
        {{ onefold._text(name | lower) }} as field,
        translate({{ onefold._as_text(onefold._quote(name)) }}, ' -()', '') as value
    from records
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select distinct
    listed.field || '=' || {{ onefold._as_text("listed.value") }} as entry,
    'it is stored as a number and may mean ' || held.value || '; make the column text' as fault
from listed
inner join held
    on listed.field = held.field
    and listed.value = {{ onefold._as_number("held.value") }}
where held.value <> {{ onefold._as_text("listed.value") }}
{%- endtest %}
