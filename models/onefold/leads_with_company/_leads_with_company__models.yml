# Written by `onefold scaffold`, which overwrites any edit.
models:
- name: base_leads_with_company__input
  description: The rows that leads_with_company enriches, as they are.
  config:
    materialized: view
    tags:
    - onefold
    - leads_with_company
- name: base_leads_with_company__lookup
  description: The reference table of leads_with_company, as it is.
  config:
    materialized: view
    tags:
    - onefold
    - leads_with_company
- name: int_leads_with_company__plan
  description: The declaration with defaults filled, columns found and types checked. Later models read it.
  config:
    materialized: table
    tags:
    - onefold
    - leads_with_company
    pre_hook:
    - '{{ onefold.allow_clone() }}'
  columns:
  - name: plan
    description: The plan as JSON.
- name: int_leads_with_company__matches
  description: Each distinct input key with the key of its best match. Only for keys that are fuzzy or have a `type`.
  config:
    materialized: table
    tags:
    - onefold
    - leads_with_company
    enabled: '{% set declared = var(''onefold_lookups'', {})[''leads_with_company''] or {} %}{{ (true if (declared[''keys'']
      if declared[''keys''] is sequence and declared[''keys''] is not mapping else [declared[''keys'']]) | selectattr(''type'')
      | list or (declared[''keys''] if declared[''keys''] is sequence and declared[''keys''] is not mapping else [declared[''keys'']])
      | selectattr(''match'', ''in'', [''levenshtein'', ''jaro_winkler'', ''soundex'']) | list else false) | as_bool }}'
    pre_hook:
    - '{{ onefold.allow_clone() }}'
  columns:
  - name: _onefold_score
    description: The best score, out of 100.
  - name: _onefold_count
    description: How many lookup rows have that score.
- name: leads_with_company
  description: Every input row once, with the returned columns, `match_score` (out of 100; null without a match) and `match_count`
    (the lookup rows that share the best score).
  config:
    materialized: table
    tags:
    - onefold
    - leads_with_company
    docs:
      node_color: '#b8860b'
    post_hook:
    - '{% set declared = var(''onefold_lookups'', {})[''leads_with_company''] or {} %}{% do ref(''int_leads_with_company__matches'')
      if (declared[''keys''] if declared[''keys''] is sequence and declared[''keys''] is not mapping else [declared[''keys'']])
      | selectattr(''type'') | list or (declared[''keys''] if declared[''keys''] is sequence and declared[''keys''] is
      not mapping else [declared[''keys'']]) | selectattr(''match'', ''in'', [''levenshtein'', ''jaro_winkler'', ''soundex''])
      | list %}'
