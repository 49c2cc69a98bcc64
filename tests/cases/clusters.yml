duplicate_free_holds_through_a_third_table:
  entity:
    fields: {p: {}, q: {}, r: {}}
    sources: {a: {duplicate_free: true}}
    rules: [{name: p, same: [p]}, {name: q, same: [q]}, {name: r, same: [r]}]
  tables:
    a: [[id, p, r], [1, ash, null], [2, null, elm]]
    b: [[id, p, q], [1, ash, bay]]
    c: [[id, q, r], [1, bay, elm]]
  groups: [a:1 b:1 c:1, a:2]
  query: select reason from duplicate_free_holds_through_a_third_table_links where not is_accepted
  rows: [[r]]
a_tie_joins_neither:
  entity: {fields: {name: {}}, sources: {a: {duplicate_free: true}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], [1, Alder], [2, Alder]], b: [[id, name], [1, Alder]]}
  groups: [a:1, a:2, b:1]
unique_values_keep_entities_apart:
  entity:
    fields: {tax: {type: identifier, unique: true}, email: {type: email}}
    rules: [{name: email, same: [email]}]
  tables: {a: [[id, tax, email], [1, T-4821, ivo@quillon.io], [2, T-9317, ivo@quillon.io], [3, T-9317, ivo@quillon.io]]}
  groups: [a:1, a:2 a:3]
a_bridge_between_unique_values:
  entity: {fields: {tax: {unique: true}, email: {}}, rules: [{name: email, same: [email]}]}
  tables: {a: [[id, tax, email], [1, T-4821, ivo@quillon.io], [2, null, ivo@quillon.io], [3, T-9317, ivo@quillon.io]]}
  groups: [a:1, a:2, a:3]
survivorship:
  entity:
    fields:
      code: {type: identifier}
      name: {keep: longest}
      tier: {match: false, keep: most_recent}
      spend: {match: false, keep: largest}
      street: {match: false, keep: most_recent, group: home}
      town: {match: false, keep: most_recent, group: home}
    sources: {a: {updated_at: seen}}
    rules: [{name: code, same: [code]}]
  tables:
    a:
      - [id, code, name, tier, "spend::integer", street, town, "seen::date"]
      - [1, K-5192, Ivo Marsh, silver, 100, 4 Mill Lane, Leeds, 2026-01-05]
      - [2, K-5192, Ivo P. Marsh, gold, 20, 9 Dock Road, null, 2026-03-05]
      - [3, K-5192, I. Marsh, null, 9, null, null, 2026-04-05]
  query: select name, tier, spend, street, town, record_count from survivorship_golden
  rows: [[Ivo P. Marsh, gold, 100, 9 Dock Road, null, 3]]
many_identical_records_of_a_duplicate_free_source_tie:
  entity: {fields: {name: {}}, sources: {a: {duplicate_free: true}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], [1, Alder], [2, Alder], [3, Alder], [4, Alder]], b: [[id, name], [1, Alder], [2, Alder]]}
  groups: [a:1, a:2, a:3, a:4, b:1 b:2]
a_unique_field_in_two_columns:
  entity:
    fields: {tax: {unique: true}, name: {}}
    sources: {a: {columns: {tax: [tax, old_tax]}}}
    rules: [{name: name, same: [name]}]
  tables: {a: [[id, tax, old_tax, name], [1, T-4821, T-9317, Alder], [2, T-9317, null, Alder], [3, T-5502, null, Alder]]}
  groups: [a:1 a:2, a:3]
a_record_stays_apart_from_its_ancestors:
  entity: {fields: {name: {}, up: {match: false}}, parent: up, rules: [{name: name, same: [name]}]}
  tables:
    a: [[id, name, "up::double"], [1, Alder, null], [2, Birch, 1], [3, Alder, 2], [4, Birch, 1], [5, Cedar, 5], [6, Cedar, 9]]
  groups: [a:1, a:2 a:4, a:3, a:5 a:6]
  query: select left_record_id, right_record_id, refused_because from a_record_stays_apart_from_its_ancestors_links where not is_accepted
  rows: [["1", "3", parent]]
other_sources_join_the_parent_or_child_they_are_like:
  entity:
    fields: {name: {type: company_name}, domain: {type: domain}, up: {match: false}}
    parent: up
    rules: [{name: domain, same: [domain]}]
    scoring: true
  tables:
    crm: [[id, name, domain, up], [1, Atlasgate, atlasgate.com, null], [2, Atlasgate Health, atlasgate.com, 1]]
    billing: [[id, name, domain], [1, Atlasgate Health Inc, atlasgate.com], [2, Atlasgate Inc, atlasgate.com]]
  groups: [crm:1 billing:2, crm:2 billing:1]
  query: select count(*) from other_sources_join_the_parent_or_child_they_are_like_review where not is_together
  rows: [[0]]
