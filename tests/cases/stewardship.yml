overrides_win:
  entity: {fields: {p: {}, q: {}}, rules: [{name: p, same: [p]}, {name: q, same: [q]}]}
  tables:
    a: [[id, p, q], [1, ash, null], [2, ash, bay], [3, null, bay], [4, elm, null], [5, fir, null]]
    overrides:
      - [left_source, left_record_id, right_source, right_record_id, decision]
      - [a, 1, a, 3, different]
      - [a, 4, a, 5, same]
  groups: [a:1 a:2, a:3, a:4 a:5]
