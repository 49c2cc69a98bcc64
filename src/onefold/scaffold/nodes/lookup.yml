nodes:
  - name: base_{lookup}__input
    per: lookup
    sql: lookup_table("{lookup}", "input")
    description: The rows that {lookup} enriches, as they are.

  - name: base_{lookup}__lookup
    per: lookup
    sql: lookup_table("{lookup}", "lookup")
    description: The reference table of {lookup}, as it is.

  - name: int_{lookup}__plan
    per: lookup
    python: lookup_plan
    arguments: {name: "{lookup}"}
    refs:
      declaration: int_onefold__declaration
      input_rows: base_{lookup}__input
      lookup_rows: base_{lookup}__lookup
    description: The declaration with defaults filled, columns found and types checked. Later models read it.
    columns: [plan]

  - name: int_{lookup}__matches
    per: lookup
    when: inexact_keys
    python: lookup
    refs:
      plan: int_{lookup}__plan
      input_rows: base_{lookup}__input
      lookup_rows: base_{lookup}__lookup
    description: Each distinct input key with the key of its best match. Only for keys that are fuzzy or have a `type`.
    columns: [_onefold_score, _onefold_count]

  - name: "{lookup}"
    per: lookup
    sql: lookup("{lookup}")
    optional_refs: {matches: "int_{lookup}__matches"}
    materialized: table
    description: >-
      Every input row once, with the returned columns, `match_score` (out of 100; null without a match) and
      `match_count` (the lookup rows that share the best score).

columns:
  _onefold_score: The best score, out of 100.
  _onefold_count: How many lookup rows have that score.
