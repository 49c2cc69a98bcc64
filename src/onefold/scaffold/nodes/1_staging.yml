nodes:
  - name: int_onefold__declaration
    per: project
    sql: declaration("{digest}")
    description: The onefold vars as text, for the parser.
    columns: [macros_version, scaffold_digest, target, fingerprints, declaration]

  - name: base_{entity}__{source}
    per: source
    folder: staging
    sql: base("{entity}", "{source}")
    description: The table behind source {source}, as it is.

  - name: int_{entity}__blocklist
    folder: staging
    when: blocklist
    sql: declared_table("{entity}", "blocklist")
    description: Values that must not be matched on.
    columns: [field, value]

  - name: int_{entity}__overrides
    folder: staging
    when: overrides
    sql: declared_table("{entity}", "overrides")
    description: Pairs of records that people have declared the same or different.
    columns: [left_source, left_record_id, right_source, right_record_id, decision]

  - name: int_{entity}__erasures
    folder: staging
    when: erasures
    sql: declared_table("{entity}", "erasures")
    description: Who must leave every output, by source_name and record_id or by field and value.

  - name: int_{entity}__corrections
    folder: staging
    when: corrections
    sql: declared_table("{entity}", "corrections")
    description: Golden values that people have set, each for the entity of one record.
    columns: [source_name, record_id, field, value]

  - name: int_{entity}__labels
    folder: staging
    when: labels
    sql: declared_table("{entity}", "labels")
    description: Records whose true entity is known, for measuring accuracy.
    columns: [source_name, record_id, label]

  - name: int_{entity}__plan
    folder: staging
    python: plan
    arguments: {entity: "{entity}"}
    refs:
      declaration: int_onefold__declaration
      base: base_{entity}__{source}
    optional_refs:
      blocklist: int_{entity}__blocklist
      overrides: int_{entity}__overrides
      erasures: int_{entity}__erasures
      corrections: int_{entity}__corrections
      labels: int_{entity}__labels
    description: The declaration with defaults filled, columns found and rules expanded. Later models read it.
    columns: [plan]

  - name: stg_{entity}__{source}
    per: source
    folder: staging
    sql: staging("{entity}", "{source}")
    description: Source {source} under the fields' names, trimmed. With `updated_at`, a row for each change to a record.
    columns: [record_id, grain_id]

  - name: int_{entity}__records
    folder: staging
    sql: records("{entity}", {sources})
    description: The current records of all sources, with a column per field.
    data_tests:
      - onefold.blocklist_keeps_its_spelling:
          name: "{entity}_blocklist_keeps_its_spelling"
          when: blocklist
          arguments: {entity: "{entity}"}
          config: {severity: warn}
      - onefold.references_resolve:
          name: "{entity}_references_resolve"
          when: references
          arguments: {entity: "{entity}"}
          config: {severity: warn}
    columns: [source_name, source_rank, record_id, _recency, _fault]

columns:
  macros_version: The version of the onefold dbt package.
  scaffold_digest: The version that wrote the scaffold files, and a hash of them.
  target: JSON with the project, name and schema of the dbt target.
  fingerprints: JSON with a hash of each entity's and lookup's declaration.
  declaration: The onefold vars as YAML.
  plan: The plan as JSON.
  field: The name of a field.
  value: A value of the field.
  source_name: The source's name in the declaration.
  source_rank: The source's place in the order of trust, from 0.
  record_id: The record's id in its source, as text. Several id columns are joined with |.
  grain_id: A hash of the id and the field values. It changes only when they do.
  left_source: The source of the first record.
  left_record_id: The id of the first record.
  right_source: The source of the second record.
  right_record_id: The id of the second record.
  decision: Either same or different.
  label: Records with equal labels are truly one entity.
  _recency: When the record last changed, as a number. Null without `updated_at`.
  _fault: Why the record's versions cannot be ordered, which stops the build. Otherwise null.
