# Written by `onefold scaffold`, which overwrites any edit.
models:
- name: base_customer__billing
  description: The table behind source billing, as it is.
  config:
    materialized: view
    tags:
    - onefold
    - customer
- name: base_customer__crm
  description: The table behind source crm, as it is.
  config:
    materialized: view
    tags:
    - onefold
    - customer
- name: base_customer__shop
  description: The table behind source shop, as it is.
  config:
    materialized: view
    tags:
    - onefold
    - customer
- name: int_customer__blocklist
  description: Values that must not be matched on.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.blocklist else
      false) | as_bool }}'
  columns:
  - name: field
    description: The name of a field.
  - name: value
    description: A value of the field.
- name: int_customer__overrides
  description: Pairs of records that people have declared the same or different.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.overrides else
      false) | as_bool }}'
  columns:
  - name: left_source
    description: The source of the first record.
  - name: left_record_id
    description: The id of the first record.
  - name: right_source
    description: The source of the second record.
  - name: right_record_id
    description: The id of the second record.
  - name: decision
    description: Either same or different.
- name: int_customer__erasures
  description: Who must leave every output, by source_name and record_id or by field and value.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.erasures else
      false) | as_bool }}'
- name: int_customer__corrections
  description: Golden values that people have set, each for the entity of one record.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.corrections else
      false) | as_bool }}'
  columns:
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: field
    description: The name of a field.
  - name: value
    description: A value of the field.
- name: int_customer__labels
  description: Records whose true entity is known, for measuring accuracy.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.labels else false)
      | as_bool }}'
  columns:
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: label
    description: Records with equal labels are truly one entity.
- name: int_customer__plan
  description: The declaration with defaults filled, columns found and rules expanded. Later models read it.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    pre_hook:
    - '{{ onefold.allow_clone() }}'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__blocklist'') if
      declared.blocklist %}{% do ref(''int_customer__overrides'') if declared.overrides %}{% do ref(''int_customer__erasures'')
      if declared.erasures %}{% do ref(''int_customer__corrections'') if declared.corrections %}{% do ref(''int_customer__labels'')
      if declared.labels %}'
  columns:
  - name: plan
    description: The plan as JSON.
- name: stg_customer__billing
  description: Source billing under the fields' names, trimmed. With `updated_at`, a row for each change to a record.
  config:
    materialized: view
    tags:
    - onefold
    - customer
  columns:
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: grain_id
    description: A hash of the id and the field values. It changes only when they do.
- name: stg_customer__crm
  description: Source crm under the fields' names, trimmed. With `updated_at`, a row for each change to a record.
  config:
    materialized: view
    tags:
    - onefold
    - customer
  columns:
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: grain_id
    description: A hash of the id and the field values. It changes only when they do.
- name: stg_customer__shop
  description: Source shop under the fields' names, trimmed. With `updated_at`, a row for each change to a record.
  config:
    materialized: view
    tags:
    - onefold
    - customer
  columns:
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: grain_id
    description: A hash of the id and the field values. It changes only when they do.
- name: int_customer__records
  description: The current records of all sources, with a column per field.
  config:
    materialized: view
    tags:
    - onefold
    - customer
  data_tests:
  - onefold.blocklist_keeps_its_spelling:
      name: customer_blocklist_keeps_its_spelling
      arguments:
        entity: customer
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.blocklist
          else false) | as_bool }}'
  - onefold.references_resolve:
      name: customer_references_resolve
      arguments:
        entity: customer
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.fields is
          mapping and declared.fields.values() | selectattr(''references'') | list else false) | as_bool }}'
  columns:
  - name: source_name
    description: The source's name in the declaration.
  - name: source_rank
    description: The source's place in the order of trust, from 0.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: _recency
    description: When the record last changed, as a number. Null without `updated_at`.
  - name: _fault
    description: Why the record's versions cannot be ordered, which stops the build. Otherwise null.
- name: int_customer__keys
  description: A row per current record, with the cleansed match key of each field. With `parent`, _parent_id and _parent_key
    name the record's parent if that is another current record, and _is_parent says whether it has children.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    pre_hook:
    - '{{ onefold.allow_clone() }}'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__blocklist'') if
      declared.blocklist %}{% do ref(''int_customer__overrides'') if declared.overrides %}'
  columns:
  - name: record_key
    description: The record's number in this build, by source and then id. It does not last, so never store it.
  - name: source_rank
    description: The source's place in the order of trust, from 0.
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: first_duplicate_key
    description: The lowest record_key among this record's exact duplicates, which have identical match keys.
  - name: representative_key
    description: The exact duplicate in the same source that is matched in place of this record.
  - name: represented_count
    description: How many records this one is matched for, itself included; 0 if another represents it.
  - name: _ignored
    description: The record's values that were not used for matching, each with its field, staged column and reason.
  - name: _fingerprint
    description: A few bits of hash from each of up to six values, to tell whether the id still names this record.
- name: int_customer__blocks
  description: For each column combination of the rules, the representatives that share a key.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: block_key
    description: Equal for the records that share one key of the combination.
  - name: record_key
    description: The record's number in this build, by source and then id. It does not last, so never store it.
  - name: source_rank
    description: The source's place in the order of trust, from 0.
  - name: represented_count
    description: How many records this one is matched for, itself included; 0 if another represents it.
  - name: name_order
    description: In a combination for swapped names, 1 or 2 by which name sorts first. Otherwise 0.
  - name: over_shared_value
    description: The key, if more than `max_shared` records share it. Otherwise null.
- name: int_customer__match__billing__billing
  description: Rule links between billing and billing, for each column combination that both have.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: rule_name
    description: The rule that the combination belongs to.
  - name: fields
    description: The fields of the combination.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__match__billing__crm
  description: Rule links between billing and crm, for each column combination that both have.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: rule_name
    description: The rule that the combination belongs to.
  - name: fields
    description: The fields of the combination.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__match__billing__shop
  description: Rule links between billing and shop, for each column combination that both have.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: rule_name
    description: The rule that the combination belongs to.
  - name: fields
    description: The fields of the combination.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__match__crm__crm
  description: Rule links between crm and crm, for each column combination that both have.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: rule_name
    description: The rule that the combination belongs to.
  - name: fields
    description: The fields of the combination.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__match__crm__shop
  description: Rule links between crm and shop, for each column combination that both have.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: rule_name
    description: The rule that the combination belongs to.
  - name: fields
    description: The fields of the combination.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__match__shop__shop
  description: Rule links between shop and shop, for each column combination that both have.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: rule_name
    description: The rule that the combination belongs to.
  - name: fields
    description: The fields of the combination.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__rule_links
  description: The rule links of all pairs of sources.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.rules else false)
      | as_bool }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__similar
  description: The links of rules with `similar`. A row without right_key is a record that too many others resemble.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if (declared.rules if declared.rules
      is iterable else []) | selectattr(''similar'') | list else false) | as_bool }}'
    pre_hook:
    - '{{ onefold.allow_clone() }}'
  columns:
  - name: priority
    description: The column combination's place among all rules, from 1. Overrides are 0, scores and passes -1, and scoring's
      links to exact duplicates -2.
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
- name: int_customer__models
  description: The scoring model of every build that the ledger has stored. It survives --full-refresh.
  config:
    materialized: incremental
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.scoring != false
      and not declared.passes else false) | as_bool }}'
    pre_hook:
    - '{{ onefold.allow_clone() }}'
  columns:
  - name: format_version
    description: The version of the stored format.
  - name: model_number
    description: Counts up each time a model is learned and stored.
  - name: learned_for
    description: The kind of entity, and the fields and types, that the model was learned for.
  - name: topic
    description: One of level (a comparison level), taught (the bits that overrides have added to a level's weight), follows
      (a comparison that depends on another), sources (a pair of them), blocking (a blocking rule), subsidiary_word (a
      word that names subsidiaries when added to a company's name), idle (a field that is left out), holds_back (a field
      that alone keeps many pairs apart) and, but for the mart, learned_from (hashes of what the model was learned from).
  - name: subject
    description: The comparison, field, source or blocking rule.
  - name: detail
    description: The comparison level, or the other comparison or source.
  - name: weight
    description: The level's match weight in bits, for a value of average term frequency.
  - name: same
    description: For pairs that are one entity, the m probability of a level, or the rate that was learned.
  - name: moved
    description: As `same`, for pairs that are one entity at two addresses.
  - name: associate
    description: As `same`, for relatives, colleagues and businesses at one address.
  - name: neighbour
    description: As `same`, for neighbours.
  - name: namesake
    description: As `same`, for namesakes and branches.
  - name: variant
    description: As `same`, for variants of one name, product or title.
  - name: chance
    description: For unrelated pairs, the u probability of a level.
  - name: max_records
    description: The largest block that the blocking rule may form. For holds_back, about how many pairs are kept apart.
- name: int_customer__current_model
  description: The scoring model of this build. It is the last one stored, or a new one that is stored with the ids.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.scoring != false
      and not declared.passes else false) | as_bool }}'
    meta:
      retrain: '{{ var(''onefold_retrain'', false) | as_bool }}'
    pre_hook:
    - '{{ onefold.allow_clone() }}'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__overrides'') if
      declared.overrides %}'
  columns:
  - name: format_version
    description: The version of the stored format.
  - name: model_number
    description: Counts up each time a model is learned and stored.
  - name: learned_for
    description: The kind of entity, and the fields and types, that the model was learned for.
  - name: topic
    description: One of level (a comparison level), taught (the bits that overrides have added to a level's weight), follows
      (a comparison that depends on another), sources (a pair of them), blocking (a blocking rule), subsidiary_word (a
      word that names subsidiaries when added to a company's name), idle (a field that is left out), holds_back (a field
      that alone keeps many pairs apart) and, but for the mart, learned_from (hashes of what the model was learned from).
  - name: subject
    description: The comparison, field, source or blocking rule.
  - name: detail
    description: The comparison level, or the other comparison or source.
  - name: weight
    description: The level's match weight in bits, for a value of average term frequency.
  - name: same
    description: For pairs that are one entity, the m probability of a level, or the rate that was learned.
  - name: moved
    description: As `same`, for pairs that are one entity at two addresses.
  - name: associate
    description: As `same`, for relatives, colleagues and businesses at one address.
  - name: neighbour
    description: As `same`, for neighbours.
  - name: namesake
    description: As `same`, for namesakes and branches.
  - name: variant
    description: As `same`, for variants of one name, product or title.
  - name: chance
    description: For unrelated pairs, the u probability of a level.
  - name: max_records
    description: The largest block that the blocking rule may form. For holds_back, about how many pairs are kept apart.
- name: customer_model
  description: The scoring model in use, with the match weight of each comparison level.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.scoring != false
      and not declared.passes else false) | as_bool }}'
    docs:
      node_color: '#b8860b'
  columns:
  - name: format_version
    description: The version of the stored format.
  - name: model_number
    description: Counts up each time a model is learned and stored.
  - name: learned_for
    description: The kind of entity, and the fields and types, that the model was learned for.
  - name: topic
    description: One of level (a comparison level), taught (the bits that overrides have added to a level's weight), follows
      (a comparison that depends on another), sources (a pair of them), blocking (a blocking rule), subsidiary_word (a
      word that names subsidiaries when added to a company's name), idle (a field that is left out), holds_back (a field
      that alone keeps many pairs apart) and, but for the mart, learned_from (hashes of what the model was learned from).
  - name: subject
    description: The comparison, field, source or blocking rule.
  - name: detail
    description: The comparison level, or the other comparison or source.
  - name: weight
    description: The level's match weight in bits, for a value of average term frequency.
  - name: same
    description: For pairs that are one entity, the m probability of a level, or the rate that was learned.
  - name: moved
    description: As `same`, for pairs that are one entity at two addresses.
  - name: associate
    description: As `same`, for relatives, colleagues and businesses at one address.
  - name: neighbour
    description: As `same`, for neighbours.
  - name: namesake
    description: As `same`, for namesakes and branches.
  - name: variant
    description: As `same`, for variants of one name, product or title.
  - name: chance
    description: For unrelated pairs, the u probability of a level.
  - name: max_records
    description: The largest block that the blocking rule may form. For holds_back, about how many pairs are kept apart.
- name: int_customer__scored
  description: Likely pairs and near misses found by scoring, with the evidence and weight of each field.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.scoring != false
      and not declared.passes else false) | as_bool }}'
    pre_hook:
    - '{{ onefold.allow_clone() }}'
  columns:
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
  - name: score
    description: How sure the link is, from 0 to 1; rules and overrides score 1. For a record, its best accepted link.
  - name: prior_bits
    description: The log odds of a match before any field is compared. With each field's _weight and rival_bits, it adds
      up to log2(score / (1 - score)). Null unless scoring weighed the pair.
  - name: rival
    description: The likeliest explanation other than a match, in plain words, such as two branches.
  - name: rival_bits
    description: What the explanations other than a match take from the log odds. Never above 0.
- name: int_customer__clusters
  description: A row per current record, with its cluster and the links that start from it.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    pre_hook:
    - '{{ onefold.allow_clone() }}'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__blocks'') if declared.rules
      %}{% do ref(''int_customer__rule_links'') if declared.rules %}{% do ref(''int_customer__similar'') if (declared.rules
      if declared.rules is iterable else []) | selectattr(''similar'') | list %}{% do ref(''int_customer__current_model'')
      if declared.scoring != false and not declared.passes %}{% do ref(''int_customer__scored'') if declared.scoring !=
      false and not declared.passes %}{% do ref(''int_customer__overrides'') if declared.overrides %}'
  data_tests:
  - onefold.unique_fields_hold:
      name: customer_keeps_unique_fields
      arguments:
        entity: customer
      config:
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.fields is
          mapping and declared.fields.values() | selectattr(''unique'') | list else false) | as_bool }}'
  - onefold.duplicate_free_holds:
      name: customer_keeps_duplicate_free
      arguments:
        entity: customer
      config:
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.sources is
          mapping and declared.sources.values() | selectattr(''duplicate_free'') | list else false) | as_bool }}'
  - onefold.accuracy_holds:
      name: customer_accuracy_holds
      arguments:
        entity: customer
      config:
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.labels else
          false) | as_bool }}'
  columns:
  - name: record_key
    description: The record's number in this build, by source and then id. It does not last, so never store it.
  - name: cluster_key
    description: The least record_key of the record's cluster.
  - name: group_size
    description: How many records the entity has.
  - name: is_master
    description: True for one record of each entity, the first of its most trusted source or the master of the passes.
  - name: score
    description: How sure the link is, from 0 to 1; rules and overrides score 1. For a record, its best accepted link.
  - name: quality
    description: The score of the weakest link without which the entity would fall apart; 1 for a single record.
  - name: links
    description: The links whose first record this is, each with right_key, priority, score and refused_because.
- name: int_customer__doubts
  description: The pairs for clerical review, by record key.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    pre_hook:
    - '{{ onefold.allow_clone() }}'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__scored'') if declared.scoring
      != false and not declared.passes %}{% do ref(''int_customer__overrides'') if declared.overrides %}'
  columns:
  - name: left_key
    description: The record_key of the first record.
  - name: right_key
    description: The record_key of the second record.
  - name: why
    description: For records that are apart, near_miss or the reason that their link was refused. For records that are
      together, weak_link (their entity needs this link, which scores below 0.9), bridge or low_quality.
  - name: score
    description: How sure the link is, from 0 to 1; rules and overrides score 1. For a record, its best accepted link.
  - name: review_rank
    description: 1 for the pair whose decision is worth most.
- name: customer_ledger
  description: The history of entity ids. It cannot be rebuilt, so back it up. It survives --full-refresh.
  config:
    materialized: incremental
    tags:
    - onefold
    - customer
    on_schema_change: append_new_columns
    docs:
      node_color: '#b8860b'
    meta:
      accept_changes: '{{ var(''onefold_accept_changes'', false) | as_bool }}'
    pre_hook:
    - '{{ onefold.allow_clone() }}'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__current_model'')
      if declared.scoring != false and not declared.passes %}{% do ref(''int_customer__erasures'') if declared.erasures
      %}{% do ref(''int_customer__overrides'') if declared.overrides %}{% do ref(''int_customer__labels'') if declared.labels
      %}'
    - '{{ onefold.finish_run(''customer'') }}'
  data_tests:
  - onefold.names_known_records:
      name: customer_overrides_name_known_records
      arguments:
        entity: customer
        table: overrides
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.overrides
          else false) | as_bool }}'
  - onefold.names_known_records:
      name: customer_erasures_name_known_records
      arguments:
        entity: customer
        table: erasures
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.erasures
          else false) | as_bool }}'
  - onefold.names_known_records:
      name: customer_corrections_name_known_records
      arguments:
        entity: customer
        table: corrections
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.corrections
          else false) | as_bool }}'
  - onefold.names_known_records:
      name: customer_labels_name_known_records
      arguments:
        entity: customer
        table: labels
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.labels else
          false) | as_bool }}'
  columns:
  - name: format_version
    description: The version of the stored format.
  - name: run_number
    description: Counts the builds that stored ids, from 1.
  - name: kind
    description: One of assignment, revision, departure, redirect, erasure, release, source, field and run.
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: entity_id
    description: The entity's lasting id.
  - name: merged_into
    description: The id that this one merged into; null if a split has given it back.
  - name: merged_in_run
    description: The run of that merge.
  - name: live_entity_id
    description: The end of the chain of merges.
  - name: record_hash
    description: A hash of an erased record's source and id.
  - name: request_hash
    description: A hash of the erasure request.
  - name: build
    description: Identifies the dbt build whose clusters the run stored.
  - name: built_at
    description: When the run was made, in UTC.
  - name: record_count
    description: How many records there are.
  - name: entity_count
    description: How many entities there are.
  - name: new_entity_count
    description: How many ids the run issued.
  - name: merge_count
    description: How many ids the run merged into others.
  - name: split_count
    description: How many groups of records split off their entities in the run.
  - name: largest_entity
    description: How many records the largest entity has.
  - name: fingerprint
    description: A few bits of hash from each of up to six of the record's values.
  - name: field
    description: The name of a field.
  - name: former_name
    description: The name that the source had until this run.
  - name: owner
    description: The entity, project and dbt target that made the run.
- name: customer_crosswalk
  description: A row per current record, with its entity.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
  data_tests:
  - onefold.each_record_once:
      name: customer_holds_each_record_once
      arguments:
        entity: customer
  columns:
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: entity_id
    description: The entity's lasting id.
    data_tests:
    - not_null
  - name: group_size
    description: How many records the entity has.
  - name: is_master
    description: True for one record of each entity, the first of its most trusted source or the master of the passes.
  - name: score
    description: How sure the link is, from 0 to 1; rules and overrides score 1. For a record, its best accepted link.
  - name: quality
    description: The score of the weakest link without which the entity would fall apart; 1 for a single record.
  - name: record_key
    description: The record's number in this build, by source and then id. It does not last, so never store it.
- name: customer_crosswalk_all
  description: A row per record ever seen, with its live entity id. Join old facts to it, since it keeps deleted records.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
  columns:
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: entity_id
    description: The entity's lasting id.
  - name: is_current
    description: Whether the record is still in its source.
- name: customer_retired_ids
  description: A row per id that was issued and is not in use now.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
  columns:
  - name: retired_entity_id
    description: The id that is no longer in use.
  - name: entity_id
    description: The live entity that it merged into, or null.
- name: customer_runs
  description: A row per build that stored ids.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
  data_tests:
  - onefold.runs_are_steady:
      name: customer_runs_are_steady
      config:
        severity: warn
  columns:
  - name: run_number
    description: Counts the builds that stored ids, from 1.
  - name: built_at
    description: When the run was made, in UTC.
  - name: record_count
    description: How many records there are.
  - name: entity_count
    description: How many entities there are.
  - name: new_entity_count
    description: How many ids the run issued.
  - name: merge_count
    description: How many ids the run merged into others.
  - name: split_count
    description: How many groups of records split off their entities in the run.
  - name: largest_entity
    description: How many records the largest entity has.
- name: int_customer__survivors
  description: A row per entity, with each field's golden value and the record that gave it.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    pre_hook:
    - '{{ onefold.allow_clone() }}'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__corrections'')
      if declared.corrections %}'
  data_tests:
  - onefold.corrections_agree:
      name: customer_corrections_agree
      arguments:
        entity: customer
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.corrections
          else false) | as_bool }}'
  - onefold.parents_form_trees:
      name: customer_parents_form_trees
      config:
        severity: warn
        enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.parent else
          false) | as_bool }}'
  columns:
  - name: entity_id
    description: The entity's lasting id.
  - name: record_count
    description: How many records there are.
  - name: source_count
    description: How many sources the entity's records come from.
  - name: quality
    description: The score of the weakest link without which the entity would fall apart; 1 for a single record.
  - name: _donors
    description: The records behind the golden values. Each field's _from_ column is a place in this list, from 1.
- name: customer_golden
  description: The golden records, a row per entity with a column per field.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
  columns: |-
    {% set declared = var('onefold_entities', {})['customer'] or {} %}
    {%- if dbt_version.split('.')[0] | int >= 2 %}
      {%- do exceptions.raise_compiler_error("onefold needs dbt Core 1 for its Python models, and this is dbt 2. "
        ~ "Run: pip install 'dbt-core<2', and build with that dbt, without --use-v2-parser.") %}
    {%- endif %}
    {%- set columns = [
      {"name": "entity_id", "description": "The entity's lasting id.", "data_tests": ["unique", "not_null"]},
    ] %}
    {%- for name, field in (declared.fields.items() if declared.fields is mapping else []) if name is string %}
      {%- set text = field.description if field.description is string else 'The golden value of ' ~ name ~ '.' %}
      {%- set meta = {} %}
      {%- set pending = [(field.meta, meta)] if field.meta is mapping else [] %}
      {%- for given, copy in pending %}
        {%- for key, value in (given.items() if given is mapping else zip(given, given)) %}
          {%- set item = {} if value is mapping else [] if value is iterable and value is not string
            else value if value is number or value is none else value | string %}
          {%- do copy.update({key | string: item}) if copy is mapping else copy.append(item) %}
          {%- do pending.append((value, item)) if item in [{}, []] %}
        {%- endfor %}
      {%- endfor %}
      {%- do columns.append(
        {'name': name, 'quote': true, 'description': '{{ ' ~ [text] ~ '[0] }}', 'config': {'meta': meta}}
      ) %}
    {%- endfor %}
    {%- do columns.extend([
      {"name": "parent_entity_id", "description": "The id of the entity's parent; null if it has none."},
      {"name": "top_entity_id", "description": "The id of the entity at the top of its chain of parents. At the top, it is the entity's own id."},
    ]) if declared.parent %}
    {{- columns + [
      {"name": "record_count", "description": "How many records there are."},
      {"name": "source_count", "description": "How many sources the entity's records come from."},
      {"name": "quality", "description": "The score of the weakest link without which the entity would fall apart; 1 for a single record."},
    ] }}
- name: customer_field_sources
  description: A row per entity and field that has a value or a correction, with the record behind it.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
  columns:
  - name: entity_id
    description: The entity's lasting id.
  - name: field
    description: The name of a field.
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: is_correction
    description: Whether the value comes from a correction that names this record, and not from the record.
- name: customer_links
  description: A row per linked pair and reason, with an _evidence column per field and, with scoring, a _weight.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__scored'') if declared.scoring
      != false and not declared.passes %}'
  columns:
  - name: left_source
    description: The source of the first record.
  - name: left_record_id
    description: The id of the first record.
  - name: right_source
    description: The source of the second record.
  - name: right_record_id
    description: The id of the second record.
  - name: reason
    description: The rule's name, or one of override, score and pass.
  - name: score
    description: How sure the link is, from 0 to 1; rules and overrides score 1. For a record, its best accepted link.
  - name: is_accepted
    description: Whether the two records are in one entity.
  - name: refused_because
    description: One of override, parent, unique, unless_different, duplicate_free, one_to_one, tie and weak_groups. Null
      if accepted.
  - name: prior_bits
    description: The log odds of a match before any field is compared. With each field's _weight and rival_bits, it adds
      up to log2(score / (1 - score)). Null unless scoring weighed the pair.
  - name: rival
    description: The likeliest explanation other than a match, in plain words, such as two branches.
  - name: rival_bits
    description: What the explanations other than a match take from the log odds. Never above 0.
- name: customer_review
  description: Doubtful pairs, most useful first, with each field's two values and, with scoring, its _evidence and _weight.
    Decide them in `overrides`.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__scored'') if declared.scoring
      != false and not declared.passes %}'
  columns:
  - name: review_rank
    description: 1 for the pair whose decision is worth most.
  - name: left_source
    description: The source of the first record.
  - name: left_record_id
    description: The id of the first record.
  - name: right_source
    description: The source of the second record.
  - name: right_record_id
    description: The id of the second record.
  - name: why
    description: For records that are apart, near_miss or the reason that their link was refused. For records that are
      together, weak_link (their entity needs this link, which scores below 0.9), bridge or low_quality.
  - name: score
    description: How sure the link is, from 0 to 1; rules and overrides score 1. For a record, its best accepted link.
  - name: is_together
    description: Whether the two records are in one entity now.
  - name: prior_bits
    description: The log odds of a match before any field is compared. With each field's _weight and rival_bits, it adds
      up to log2(score / (1 - score)). Null unless scoring weighed the pair.
  - name: rival
    description: The likeliest explanation other than a match, in plain words, such as two branches.
  - name: rival_bits
    description: What the explanations other than a match take from the log odds. Never above 0.
- name: customer_ignored_values
  description: A row per value that was not used for matching.
  config:
    materialized: table
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
    post_hook:
    - '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{% do ref(''int_customer__blocks'') if declared.rules
      %}{% do ref(''int_customer__similar'') if (declared.rules if declared.rules is iterable else []) | selectattr(''similar'')
      | list %}'
  columns:
  - name: field
    description: The field, or the fields of a rule's key joined with +.
  - name: value
    description: The value as given, or the cleansed key if it is over-shared.
  - name: reason
    description: Why it was ignored.
  - name: record_count
    description: How many records there are.
- name: customer_accuracy
  description: One row of accuracy on the labelled records.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    enabled: '{% set declared = var(''onefold_entities'', {})[''customer''] or {} %}{{ (true if declared.labels else false)
      | as_bool }}'
    docs:
      node_color: '#b8860b'
  columns:
  - name: labelled_count
    description: How many current records have a label.
  - name: pairwise_precision
    description: The share of pairs put together that are truly one.
  - name: pairwise_recall
    description: The share of true pairs that were put together.
  - name: pairwise_f1
    description: The harmonic mean of pairwise precision and recall.
  - name: bcubed_precision
    description: The share of a record's entity that is truly one with it, averaged over records.
  - name: bcubed_recall
    description: The share of a record's true entity that was put with it, averaged over records.
  - name: bcubed_f1
    description: The harmonic mean of B-cubed precision and recall.
  - name: min_f1
    description: The least pairwise F1 that a build may have.
- name: customer_changes
  description: A row per record that came, went or changed entity in a run. Erased records are left out.
  config:
    materialized: view
    tags:
    - onefold
    - customer
    docs:
      node_color: '#b8860b'
  columns:
  - name: run_number
    description: Counts the builds that stored ids, from 1.
  - name: source_name
    description: The source's name in the declaration.
  - name: record_id
    description: The record's id in its source, as text. Several id columns are joined with |.
  - name: old_entity_id
    description: The record's entity before the run; null if the record was added.
  - name: new_entity_id
    description: The record's entity after the run; null if the record was removed.
  - name: change
    description: One of added, removed, merged (its old id now leads to the new one), split (to an id that the run issued
      or gave back) and moved (to an entity that was there already).
