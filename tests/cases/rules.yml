blanks_never_match:
  entity: {fields: {name: {}, phone: {type: phone}}, rules: [{name: phone, same: [phone]}]}
  tables: {a: [[id, name, phone], [1, Alder, ""], [2, Birch, ""], [3, Cedar, " "], [4, Dunn, null], [5, Elm, null]]}
  groups: [a:1, a:2, a:3, a:4, a:5]
ids_belong_to_their_source:
  entity: {fields: {name: {}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], ["007", Alder], ["7", Cedar]], b: [[id, name], ["007", Birch], [9, ALDER]]}
  groups: [a:007 b:9, a:7, b:007]
linked_through_a_third_table:
  entity:
    fields: {tax: {type: identifier}, email: {type: email}}
    rules: [{name: tax, same: [tax]}, {name: email, same: [email]}]
  tables:
    a: [[id, tax], [1, T-4821]]
    b: [[id, tax, email], [1, T-4821, ivo@quillon.io]]
    c: [[id, EMAIL], [1, ivo@quillon.io], [2, una@quillon.io]]
  groups: [a:1 b:1 c:1, c:2]
keys_do_not_run_together:
  entity: {fields: {x: {}, y: {}}, rules: [{name: pair, same: [x, y]}]}
  tables: {a: [[id, x, y], [1, oak, ley], [2, oa, kley], [3, oak, ley]]}
  groups: [a:1 a:3, a:2]
three_of_four:
  entity: {fields: {p: {}, q: {}, r: {}, s: {}}, rules: [{name: most, any_of: [p, q, r, s], at_least: 3}]}
  tables: {a: [[id, p, q, r, s], [1, ash, bay, elm, fir], [2, ash, null, elm, fir], [3, ash, bay, oak, null]]}
  groups: [a:1 a:2, a:3]
edits_count_characters:
  entity:
    fields: {passport: {type: identifier}, surname: {type: family_name}}
    rules: [{name: typo, same: [passport], similar: {surname: {damerau: 1}}}]
  tables: {a: [[id, passport, surname], [1, "4509283746", Петров], [2, "4509283746", Пертов], [3, "4509283746", Сидоров]]}
  groups: [a:1 a:2, a:3]
one_to_one_falls_to_the_next_priority:
  entity:
    fields: {name: {}, zip: {}, fax: {}}
    sources: {a: {duplicate_free: true}, b: {duplicate_free: true}}
    rules: [{name: name_and, same: [name], any_of: [zip, fax], one_to_one: true}]
  tables:
    a: [[id, name, zip, fax], [1, Quillon, "1040", "5521"]]
    b: [[id, name, zip, fax], [1, Quillon, "1040", "7730"], [2, Quillon, "1040", "5521"]]
  groups: [a:1 b:2, b:1]
one_partner_per_table:
  entity:
    fields: {tax: {}, zip: {}, fax: {}}
    rules: [{name: tax, same: [tax]}, {name: contact, any_of: [zip, fax], one_to_one: true}]
  tables:
    a: [[id, tax, zip, fax], [1, T-4821, "1040", null], [2, T-4821, null, "5521"]]
    b: [[id, zip, fax], [1, "1040", null], [2, null, "5521"]]
  groups: [a:1 a:2 b:1, b:2]
deleted_records_stay_deleted:
  entity: {fields: {name: {}}, sources: {a: {updated_at: day, where: not gone}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name, "gone::boolean", "day::integer"], [1, Alder, false, 1], [1, Alder, true, 2], [2, Birch, false, 1]]}
  groups: [a:2]
any_of_several_columns:
  entity: {fields: {email: {type: email}}, sources: {a: {columns: {email: [work, home]}}}, rules: [{name: email, same: [email]}]}
  tables:
    a: [[id, work, home], [1, ivo@quillon.io, ivo@marsh.io], [2, ivo@marsh.io, null], [3, una@quillon.io, null]]
  groups: [a:1 a:2, a:3]
over_shared_keys_are_ignored:
  entity: {fields: {name: {}, desk: {}}, rules: [{name: desk, same: [desk], max_shared: 2}]}
  tables: {a: [[id, name, desk], [1, Alder, hub], [2, Birch, hub], [3, Cedar, hub], [4, Dunn, nook], [5, Dunn, nook], [6, Dunn, nook]]}
  groups: [a:1, a:2, a:3, a:4 a:5 a:6]
  query: select field, record_count from over_shared_keys_are_ignored_ignored_values
  rows: [[desk, 3]]
latest_version_is_matched:
  entity:
    fields: {email: {type: email}}
    sources: {a: {updated_at: at_time}}
    rules: [{name: email, same: [email]}]
  tables:
    a: [[id, email, "at_time::date"], [1, ivo@first.io, 2026-01-05], [1, ivo@second.io, 2026-03-05]]
    b: [[id, email], [1, ivo@first.io], [2, ivo@second.io]]
  groups: [a:1 b:2, b:1]
blocklisted_values:
  entity: {fields: {site: {type: domain}}, rules: [{name: site, same: [site]}]}
  tables:
    a: [[id, site], [1, pagehost.io], [2, pagehost.io], [3, quillon.io], [4, quillon.io]]
    blocklist: [[field, value], [site, PageHost.io]]
  groups: [a:1, a:2, a:3 a:4]
nothing_to_match:
  entity: {fields: {name: {}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], [1, Alder]], b: [[id, name]]}
  groups: [a:1]
swapped_names_agree:
  entity: {fields: {first: {type: given_name}, last: {type: family_name}}, rules: [{name: name, same: [first, last]}]}
  tables: {a: [[id, first, last], [1, Ivo, Marsh], [2, Marsh, Ivo], [3, Ivo, null], [4, null, Ivo]]}
  groups: [a:1 a:2, a:3, a:4]
one_name_agrees_when_both_are_swapped:
  entity:
    fields: {first: {type: given_name}, last: {type: family_name}, zip: {}, fax: {}, town: {}}
    rules:
      - {name: zip, same: [last, zip]}
      - {name: fax, same: [last, fax], similar: {first: {levenshtein: 1}, town: {levenshtein: 1}}}
  tables:
    a:
      - [id, first, last, zip, fax, town]
      - [1, Ivo, Marsh, "1040", null, null]
      - [2, Marsh, Ivo, "1040", null, null]
      - [3, Marsh, Una, "1040", null, null]
      - [4, Teo, Dunn, null, "5521", Leeds]
      - [5, Dunn, Teo, null, "5521", Leads]
      - [6, Dunn, Teo, null, "5521", York]
  groups: [a:1 a:2, a:3, a:4 a:5, a:6]
identical_records_need_a_rule_too:
  entity: {fields: {name: {}, zip: {}}, rules: [{name: both, same: [name, zip]}]}
  tables: {a: [[id, name, zip], [1, Alder, null], [2, Alder, null]]}
  groups: [a:1, a:2]
identical_records_count_once_for_one_to_one:
  entity: {fields: {name: {}, zip: {}}, rules: [{name: name, same: [name], one_to_one: true}]}
  tables:
    a: [[id, name, zip], [1, Alder, "1040"], [2, Alder, "1040"], [3, Birch, "1040"], [4, Birch, "2950"], [5, Elm, null], [6, Elm, null]]
    b: [[id, name], [1, Alder], [2, Birch]]
  groups: [a:1 a:2 b:1, a:3, a:4, a:5, a:6, b:2]
one_to_one_gives_no_second_partner:
  entity:
    fields: {tax: {}, name: {}}
    rules: [{name: tax, same: [tax]}, {name: name, same: [name], one_to_one: true}]
  tables: {a: [[id, tax, name], [1, T-4821, Alder]], b: [[id, tax, name], [1, T-4821, Birch], [2, null, Alder]]}
  groups: [a:1 b:1, b:2]
  query: select refused_because from one_to_one_gives_no_second_partner_links where not is_accepted
  rows: [[one_to_one]]
only_similar_records_count_as_sharing:
  entity: {fields: {desk: {}, name: {}}, rules: [{name: near, same: [desk], similar: {name: {levenshtein: 1}}, max_shared: 2}]}
  tables: {a: [[id, desk, name], [1, hub, Alder], [2, hub, Aldor], [3, hub, Birch], [4, hub, Burch], [5, hub, Berch]]}
  groups: [a:1 a:2, a:3, a:4, a:5]
  query: select field, value, reason, record_count from only_similar_records_count_as_sharing_ignored_values
  rows: [[desk, hub, over_shared, 3]]
a_veto_holds_through_a_third_record:
  entity:
    fields: {first: {type: given_name}, email: {type: email}, phone: {type: phone, region: US}}
    rules: [{name: contact, any_of: [email, phone], unless_different: first}]
  tables:
    a:
      - [id, first, email, phone]
      - [1, Agnes, post@dunn.io, null]
      - [2, Agnes, post@dunn.io, null]
      - [3, Pavel, post@dunn.io, null]
      - [4, null, post@dunn.io, null]
      - [5, Margaret, mt@harbor.io, 212 604 1827]
      - [6, Peggy, null, 212 604 1827]
    b: [[id, email], [1, mt@harbor.io]]
  groups: [a:1 a:2, a:3, a:4, a:5 a:6 b:1]
  query: select left_record_id, right_record_id, why from a_veto_holds_through_a_third_record_review order by review_rank
  rows: [[1, 4, tie], [3, 4, tie], [1, 3, unless_different]]
a_vetoed_record_is_no_second_partner:
  entity:
    fields: {name: {}, zip: {}, born: {type: date}}
    rules: [{name: near, same: zip, similar: {name: {levenshtein: 1}}, one_to_one: true, unless_different: born}]
  tables:
    a: [[id, name, zip, born], [1, Alder, "1040", "1961-04-17"]]
    b: [[id, name, zip, born], [1, Aldor, "1040", "1961-04-17"], [2, Alder, "1040", "1991-04-17"]]
  groups: [a:1 b:1, b:2]
  query: select right_record_id, refused_because from a_vetoed_record_is_no_second_partner_links where not is_accepted
  rows: [[2, unless_different]]
a_veto_reads_lists_and_swapped_names:
  entity:
    fields: {first: {type: given_name}, last: {type: family_name}, email: {type: email}}
    sources: {a: {columns: {last: [last, maiden]}}}
    rules: [{name: email, same: email, unless_different: [first, last]}]
  tables:
    a: [[id, first, last, maiden, email], [1, Una, Marsh, Birch, u@dunn.io], [2, Teo, Okafor, null, t@dunn.io]]
    b: [[id, first, last, email], [1, Una, Birch, u@dunn.io], [2, Okafor, Teo, t@dunn.io], [3, Una, Quill, u@dunn.io]]
  groups: [a:1 b:1, a:2 b:2, b:3]
