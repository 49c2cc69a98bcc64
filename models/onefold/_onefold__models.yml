# Written by `onefold scaffold`, which overwrites any edit.
models:
- name: int_onefold__declaration
  description: The onefold vars as text, for the parser.
  config:
    materialized: view
    tags:
    - onefold
  columns:
  - name: macros_version
    description: The version of the onefold dbt package.
  - name: scaffold_digest
    description: The version that wrote the scaffold files, and a hash of them.
  - name: target
    description: JSON with the project, name and schema of the dbt target.
  - name: fingerprints
    description: JSON with a hash of each entity's and lookup's declaration.
  - name: declaration
    description: The onefold vars as YAML.
- name: int_onefold__project
  description: A row per entity and lookup. It fails if the declaration is invalid or the scaffold files are stale.
  config:
    materialized: table
    tags:
    - onefold
    pre_hook:
    - '{{ onefold.allow_clone() }}'
  columns:
  - name: var
    description: The var that declares it.
  - name: name
    description: The name of the entity or lookup.
  - name: declared
    description: Its declaration as YAML.
  - name: fingerprint
    description: A few bits of hash from each of up to six of the record's values.
  - name: target
    description: JSON with the project, name and schema of the dbt target.
