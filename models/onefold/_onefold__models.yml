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
