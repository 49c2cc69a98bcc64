nodes:
  - name: "{entity}_ledger"
    folder: marts
    python: ledger
    materialized: incremental
    config: materialized="incremental", incremental_strategy="append", full_refresh=False
    on_schema_change: append_new_columns
    post_hook: finish_run('{entity}')
    refs:
      plan: int_{entity}__plan
      keys: int_{entity}__keys
      clusters: int_{entity}__clusters
      records: int_{entity}__records
    optional_refs:
      current_model: int_{entity}__current_model
      erasures: int_{entity}__erasures
      overrides: int_{entity}__overrides
      labels: int_{entity}__labels
    switches: {accept_changes: onefold_accept_changes}
    description: The history of entity ids. It cannot be rebuilt, so back it up. It survives --full-refresh.
    data_tests:
      - onefold.names_known_records:
          name: "{entity}_overrides_name_known_records"
          when: overrides
          arguments: {entity: "{entity}", table: overrides}
          config: {severity: warn}
      - onefold.names_known_records:
          name: "{entity}_erasures_name_known_records"
          when: erasures
          arguments: {entity: "{entity}", table: erasures}
          config: {severity: warn}
      - onefold.names_known_records:
          name: "{entity}_corrections_name_known_records"
          when: corrections
          arguments: {entity: "{entity}", table: corrections}
          config: {severity: warn}
      - onefold.names_known_records:
          name: "{entity}_labels_name_known_records"
          when: labels
          arguments: {entity: "{entity}", table: labels}
          config: {severity: warn}
    columns:
      [format_version, run_number, kind, source_name, record_id, entity_id, merged_into, merged_in_run, live_entity_id,
       record_hash, request_hash, build, built_at, record_count, entity_count, new_entity_count, merge_count,
       split_count, largest_entity, fingerprint, field, former_name, owner]

  - name: "{entity}_crosswalk"
    folder: marts
    sql: crosswalk("{entity}")
    materialized: table
    description: A row per current record, with its entity.
    data_tests:
      - onefold.each_record_once: {name: "{entity}_holds_each_record_once", arguments: {entity: "{entity}"}}
    columns:
      - source_name
      - record_id
      - {name: entity_id, data_tests: [not_null]}
      - group_size
      - is_master
      - score
      - quality
      - record_key

  - name: "{entity}_crosswalk_all"
    folder: marts
    sql: crosswalk_all("{entity}")
    description: A row per record ever seen, with its live entity id. Join old facts to it, since it keeps deleted records.
    columns: [source_name, record_id, entity_id, is_current]

  - name: "{entity}_retired_ids"
    folder: marts
    sql: retired_ids("{entity}")
    description: A row per id that was issued and is not in use now.
    columns:
      - retired_entity_id
      - {name: entity_id, description: "The live entity that it merged into, or null."}

  - name: "{entity}_runs"
    folder: marts
    sql: runs("{entity}")
    description: A row per build that stored ids.
    data_tests:
      - onefold.runs_are_steady: {name: "{entity}_runs_are_steady", config: {severity: warn}}
    columns:
      [run_number, built_at, record_count, entity_count, new_entity_count, merge_count, split_count, largest_entity]

  - name: int_{entity}__survivors
    folder: marts
    python: survivors
    refs:
      plan: int_{entity}__plan
      records: int_{entity}__records
      keys: int_{entity}__keys
      crosswalk: "{entity}_crosswalk"
      crosswalk_all: "{entity}_crosswalk_all"
    optional_refs: {corrections: "int_{entity}__corrections"}
    description: A row per entity, with each field's golden value and the record that gave it.
    data_tests:
      - onefold.corrections_agree:
          name: "{entity}_corrections_agree"
          when: corrections
          arguments: {entity: "{entity}"}
          config: {severity: warn}
      - onefold.parents_form_trees: {name: "{entity}_parents_form_trees", when: parent, config: {severity: warn}}
    columns: [entity_id, record_count, source_count, quality, _donors]

  - name: "{entity}_golden"
    folder: marts
    sql: golden("{entity}")
    materialized: table
    description: The golden records, a row per entity with a column per field.
    has_fields: true
    columns:
      - {name: entity_id, data_tests: [unique, not_null]}
      - record_count
      - source_count
      - quality

  - name: "{entity}_field_sources"
    folder: marts
    sql: field_sources("{entity}")
    description: A row per entity and field that has a value or a correction, with the record behind it.
    columns: [entity_id, field, source_name, record_id, is_correction]

  - name: "{entity}_links"
    folder: marts
    sql: links("{entity}")
    optional_refs: {scored: "int_{entity}__scored"}
    materialized: table
    description: A row per linked pair and reason, with an _evidence column per field and, with scoring, a _weight.
    columns:
      [left_source, left_record_id, right_source, right_record_id, reason, score, is_accepted, refused_because,
       prior_bits, rival, rival_bits]

  - name: "{entity}_review"
    folder: marts
    sql: review("{entity}")
    optional_refs: {scored: "int_{entity}__scored"}
    materialized: table
    description: >-
      Doubtful pairs, most useful first, with each field's two values and, with scoring, its _evidence and _weight.
      Decide them in `overrides`.
    columns:
      [review_rank, left_source, left_record_id, right_source, right_record_id, why, score, is_together, prior_bits,
       rival, rival_bits]

  - name: "{entity}_ignored_values"
    folder: marts
    sql: ignored_values("{entity}")
    optional_refs: {blocks: "int_{entity}__blocks", similar: "int_{entity}__similar"}
    materialized: table
    description: A row per value that was not used for matching.
    columns:
      - {name: field, description: "The field, or the fields of a rule's key joined with +."}
      - {name: value, description: "The value as given, or the cleansed key if it is over-shared."}
      - {name: reason, description: Why it was ignored.}
      - record_count

  - name: "{entity}_accuracy"
    folder: marts
    when: labels
    sql: accuracy("{entity}")
    description: One row of accuracy on the labelled records.
    columns:
      [labelled_count, pairwise_precision, pairwise_recall, pairwise_f1, bcubed_precision, bcubed_recall, bcubed_f1,
       min_f1]

columns:
  entity_id: The entity's lasting id.
  parent_entity_id: The id of the entity's parent; null if it has none.
  top_entity_id: The id of the entity at the top of its chain of parents. At the top, it is the entity's own id.
  run_number: Counts the builds that stored ids, from 1.
  kind: One of assignment, revision, departure, redirect, erasure, release, source, field and run.
  merged_into: The id that this one merged into; null if a split has given it back.
  merged_in_run: The run of that merge.
  live_entity_id: The end of the chain of merges.
  fingerprint: A few bits of hash from each of up to six of the record's values.
  former_name: The name that the source had until this run.
  owner: The entity, project and dbt target that made the run.
  record_hash: A hash of an erased record's source and id.
  request_hash: A hash of the erasure request.
  build: Identifies the dbt build whose clusters the run stored.
  built_at: When the run was made, in UTC.
  record_count: How many records there are.
  source_count: How many sources the entity's records come from.
  entity_count: How many entities there are.
  new_entity_count: How many ids the run issued.
  merge_count: How many ids the run merged into others.
  split_count: How many groups of records split off their entities in the run.
  largest_entity: How many records the largest entity has.
  _donors: The records behind the golden values. Each field's _from_ column is a place in this list, from 1.
  is_correction: Whether the value comes from a correction that names this record, and not from the record.
  is_current: Whether the record is still in its source.
  retired_entity_id: The id that is no longer in use.
  reason: The rule's name, or one of override, score and pass.
  is_accepted: Whether the two records are in one entity.
  is_together: Whether the two records are in one entity now.
  labelled_count: How many current records have a label.
  pairwise_precision: The share of pairs put together that are truly one.
  pairwise_recall: The share of true pairs that were put together.
  pairwise_f1: The harmonic mean of pairwise precision and recall.
  bcubed_precision: The share of a record's entity that is truly one with it, averaged over records.
  bcubed_recall: The share of a record's true entity that was put with it, averaged over records.
  bcubed_f1: The harmonic mean of B-cubed precision and recall.
  min_f1: The least pairwise F1 that a build may have.
