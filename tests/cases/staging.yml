names_and_values_stay_text:
  entity:
    fields: {order: {}, 'it''s "odd" {{ 1 }}': {keep: all}, 名前: {match: false}}
    sources: {select: {id: Row ID, columns: {'it''s "odd" {{ 1 }}': "upper(kind || '\"{{ x }}')"}}}
    rules: [{name: "o'clock {{ 2 }}", same: [order]}]
  tables:
    select: [[Row ID, ORDER, kind, 名前], ["x'; --", "{{ 3 }}a", g, 花], [2, "{{ 3 }}A", g, 花]]
  query: select reason, right_record_id, 名前, golden."it's ""odd"" {{ 1 }}"[1]
    from names_and_values_stay_text_links, names_and_values_stay_text_golden as golden
  rows: [["o'clock {{ 2 }}", "x'; --", 花, "G\"{{ X }}"]]
marks_stay_text:
  whole: true
  entity:
    fields: {'a.b, `c` \n ${env:HOME}': {}, rows: {keep: concatenate}}
    rules: [{name: 'C:\new\${env:HOME}', same: ['a.b, `c` \n ${env:HOME}']}]
  tables:
    a: [[id, 'a.b, `c` \n ${env:HOME}', rows], ['\1', 'x\ty', "\u3000 ${env:HOME}\u00a0"], [2, 'x\ty', "\\oak\n"]]
  query: select reason, right_record_id, rows from marks_stay_text_links, marks_stay_text_golden
  rows: [['C:\new\${env:HOME}', '\1', '${env:HOME}, \oak']]
numbers_are_spelt_out:
  entity:
    fields: {code: {match: false, keep: all}, flat: {match: false, keep: largest}, name: {}}
    rules: [{name: name, same: [name]}]
  tables:
    a: [[id, name, "code::double", flat], [1, Alder, 2126041827, 12d], [2, Alder, 0.00025, "9"]]
    b: [[id, name, code], [1, Alder, x]]
  query: select code, flat from numbers_are_spelt_out_golden
  rows: [["[0.00025, 2126041827.0, x]", 9]]
ids_of_several_columns_do_not_collide:
  entity: {fields: {name: {}}, sources: {a: {id: [x, y]}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[x, y, name], ["1|2", "3", Alder], ["1", "2|3", Birch]]}
  groups: ["a:1%7C2|3", "a:1|2%7C3"]
a_repeated_row_is_one_record:
  entity: {fields: {name: {keep: all}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], [1, Alder], ["1 ", "Alder "]]}
  query: select name, record_count from a_repeated_row_is_one_record_golden
  rows: [["[Alder]", 1]]
staging_keeps_real_versions:
  entity: {fields: {name: {}}, sources: {a: {updated_at: day}}, rules: [{name: name, same: [name]}]}
  tables:
    a: [[id, name, mood, day], [1, Alder, calm, "9"], [1, Alder, busy, "10"], [1, Birch, calm, "11"], [1, Alder, calm, "100"]]
  query: select name, _is_latest from stg_staging_keeps_real_versions__a order by _updated_at
  rows: [[Alder, "false"], [Birch, "false"], [Alder, "true"]]
timestamps_as_text_keep_their_zone:
  entity: {fields: {name: {}}, sources: {a: {updated_at: at}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name, at], [1, Alder, "2026-01-01T10:00:00+09:00"], [1, Birch, "2026-01-01T03:00:00Z"], [1, Cedar, null]]}
  query: select name from timestamps_as_text_keep_their_zone_golden
  rows: [[Birch]]
a_restored_record_returns:
  entity: {fields: {name: {}}, sources: {a: {updated_at: day, where: not gone}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name, "gone::boolean", "day::integer"], [1, Alder, true, 1], [1, Alder, false, 2], [2, Birch, null, 1]]}
  groups: [a:1]
odd_types_are_matched_and_kept:
  entity: {fields: {token: {type: identifier}, tags: {match: false}}, rules: [{name: token, same: [token]}]}
  tables:
    a:
      - [id, "token::uuid", "tags::integer[]"]
      - [1, 5f0c2a9e-71b4-4d3a-9c58-e2b7a6d41f03, "[1, 2]"]
      - [2, 5f0c2a9e-71b4-4d3a-9c58-e2b7a6d41f03, null]
  query: select typeof(token), tags, record_count from odd_types_are_matched_and_kept_golden
  rows: [[UUID, "[1, 2]", 2]]
one_record_with_scoring:
  whole: true
  entity: {fields: {name: {type: full_name}, born: {type: date}}}
  tables: {a: [[id, name, born], [1, Ivo Marsh, null]]}
  groups: [a:1]
no_record_with_scoring:
  whole: true
  entity: {fields: {name: {type: company_name}, phone: {type: phone}}}
  tables: {a: [[id, name, phone]]}
  groups: []
every_source_is_empty:
  whole: true
  entity:
    fields: {name: {unique: true, history: true}, zip: {}}
    sources: {a: {duplicate_free: true}}
    rules: [{name: name, same: [name], one_to_one: true}, {name: near, same: [zip], similar: {name: {damerau: 1}}}]
  tables: {a: [[id, name, zip]], b: [[id, name]]}
  groups: []
