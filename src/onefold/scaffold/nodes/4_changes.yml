nodes:
  - name: "{entity}_changes"
    folder: marts
    sql: changes("{entity}")
    description: A row per record that came, went or changed entity in a run. Erased records are left out.
    columns: [run_number, source_name, record_id, old_entity_id, new_entity_id, change]

columns:
  old_entity_id: The record's entity before the run; null if the record was added.
  new_entity_id: The record's entity after the run; null if the record was removed.
  change: >-
    One of added, removed, merged (its old id now leads to the new one), split (to an id that the run issued or gave
    back) and moved (to an entity that was there already).
