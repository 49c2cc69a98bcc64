overrides_win:
  entity: {fields: {p: {}, q: {}}, rules: [{name: p, same: [p]}, {name: q, same: [q]}]}
  tables:
    a: [[id, p, q], [1, ash, null], [2, ash, bay], [3, null, bay], [4, elm, null], [5, fir, null]]
    overrides:
      - [left_source, left_record_id, right_source, right_record_id, decision]
      - [a, 1, a, 3, different]
      - [a, 4, a, 5, same]
  groups: [a:1 a:2, a:3, a:4 a:5]
overrides_beat_constraints:
  entity:
    fields: {tax: {unique: true}, name: {}}
    sources: {a: {duplicate_free: true}}
    rules: [{name: name, same: [name]}]
  tables:
    a: [[id, tax, name], [1, T-4821, Alder], [2, T-9317, Birch]]
    overrides:
      - [LEFT_SOURCE, "left_record_id::integer", right_source, right_record_id, decision]
      - [a, 1, a, " 2", " Same"]
      - [null, null, null, null, null]
  groups: [a:1 a:2]
  query: select reason, is_accepted from overrides_beat_constraints_links
  rows: [[override, "true"]]
an_override_parts_identical_records:
  entity: {fields: {name: {}, zip: {}}, rules: [{name: name, same: [name]}]}
  tables:
    a: [[id, name, zip], [1, Alder, "1040"], [2, Alder, "1040"]]
    overrides: [[left_source, left_record_id, right_source, right_record_id, decision], [a, 1, a, 2, different]]
  groups: [a:1, a:2]
  query: select count(*) from an_override_parts_identical_records_review
  rows: [[0]]
a_tie_goes_to_review:
  entity: {fields: {name: {}, zip: {}}, sources: {a: {duplicate_free: true}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name, zip], [1, Alder, "1040"], [2, Alder, "2950"]], b: [[id, name], [1, ALDER]]}
  query: select left_record_id, right_source, why, zip_left, name_right from a_tie_goes_to_review_review order by review_rank
  rows: [[1, b, tie, "1040", ALDER], [2, b, tie, "2950", ALDER], [1, a, duplicate_free, "1040", Alder]]
labels_give_accuracy:
  entity: {fields: {name: {}}, labels: {min_f1: 0.4}, rules: [{name: name, same: [name]}]}
  tables:
    a: [[id, name], [1, Alder], [2, Alder], [3, Alder], [4, Birch], [5, Alder]]
    labels: [[source_name, record_id, label], [a, 1, x], [a, 2, x], [a, 3, y], [a, 4, y]]
  query: select labelled_count, round(columns('precision|recall|_f1'), 3) from labels_give_accuracy_accuracy
  rows: [[4, 0.333, 0.5, 0.4, 0.667, 0.75, 0.706, 0.4]]
