every_keep_strategy:
  entity:
    fields:
      code: {type: identifier}
      common: {match: false}
      recent: {match: false, keep: most_recent}
      old: {match: false, keep: oldest}
      trusted: {match: false, keep: most_trusted}
      long: {match: false, keep: longest}
      short: {match: false, keep: shortest}
      large: {match: false, keep: largest}
      small: {match: false, keep: smallest}
      some: {match: false, keep: any_true}
      every: {match: false, keep: all_true}
      joined: {match: false, keep: concatenate}
      listed: {match: false, keep: all}
      mixed: {match: false, keep: [shortest, most_recent]}
    sources:
      a:
        updated_at: day
        columns: &spread
          {common: word, recent: word, old: word, trusted: word, long: word, short: word, large: n, small: n,
           some: flag, every: flag, joined: word, listed: n, mixed: word}
      b: {updated_at: day, columns: *spread}
      c: {columns: *spread}
    rules: [{name: code, same: [code]}]
  tables:
    a:
      - [id, code, word, "n::integer", "flag::boolean", "day::date"]
      - [1, K-5192, ash, 9, false, 2026-01-01]
      - [2, K-5192, ash, 9, false, 2026-01-02]
      - [3, K-5192, ash, 100, null, 2026-01-03]
    b:
      - [id, code, word, "n::integer", "flag::boolean", "day::timestamp"]
      - [1, K-5192, " elm ", 20, true, "2026-03-01 10:00"]
      - [2, K-5192, poplar, null, null, "2026-02-01 10:00"]
    c: [[id, code, word, "n::integer", "flag::boolean"], [1, K-5192, poplar, 20, null]]
  query: select * exclude (entity_id, code), typeof(large), typeof(listed) from every_keep_strategy_golden
  rows:
    - [poplar, elm, poplar, ash, poplar, ash, 100, 9, "true", "false", "ash, elm, poplar", "[9, 20, 100]", elm, 6, 3, 1.0,
       INTEGER, "INTEGER[]"]
real_values_beat_junk:
  entity:
    fields: {code: {type: identifier}, name: {type: full_name, keep: most_trusted}, note: {match: false, keep: all},
             mail: {type: email}, only_junk: {}}
    sources: {a: {columns: {mail: [work, home]}}}
    rules: [{name: code, same: [code]}]
  tables:
    a: [[id, code, name, note, work, home, only_junk], [1, K-5192, unknown, n/a, n/a, ivo@marsh.io, n/a]]
    b: [[id, code, name, note], [1, K-5192, Ivo Marsh, calls late]]
  query: select name, note, mail, only_junk from real_values_beat_junk_golden
  rows: [[Ivo Marsh, "[calls late]", ivo@marsh.io, n/a]]
text_is_sized_by_what_it_means:
  entity:
    fields:
      code: {type: identifier}
      spend: {match: false, keep: largest}
      price: {type: number, match: false, keep: largest}
      joined: {type: date, keep: smallest}
    rules: [{name: code, same: [code]}]
  tables:
    a: [[id, code, spend, price, joined], [1, K-5192, "9", "$95.00", 25/11/2019], [2, K-5192, "30", "$1,200.50", 13/02/2024]]
    b: [[id, code, "spend::integer"], [1, K-5192, 100]]
  query: select spend, price, joined from text_is_sized_by_what_it_means_golden
  rows: [["100", "$1,200.50", 25/11/2019]]
a_group_comes_from_one_record:
  entity:
    fields: {code: {type: identifier}, street: {type: address, group: home, keep: longest}, town: {group: home}}
    rules: [{name: code, same: [code]}]
  tables:
    a:
      - [id, code, street, town]
      - [1, K-5192, 4 Mill Lane, Leeds]
      - [2, K-5192, 19 Dockyard Road, null]
      - [3, K-7730, null, null]
      - [4, K-7730, null, York]
  query: select field, record_id from a_group_comes_from_one_record_field_sources order by all
  rows: [[code, 1], [code, 3], [street, 2], [town, 4]]
junk_is_known_by_its_column:
  entity:
    fields: {code: {type: identifier}, note: {match: false, keep: longest}, seen: {type: date, keep: most_trusted}}
    sources: {a: {columns: {note: [one, other], seen: [first, last]}}}
    rules: [{name: code, same: [code]}]
  tables:
    a:
      - [id, code, one, other, "first::timestamp", "last::timestamp"]
      - [1, K-5192, vip, unknown, "1900-01-01 00:00:00", "2024-03-09 10:15:00.25"]
  query: select note, seen from junk_is_known_by_its_column_golden
  rows: [[vip, "2024-03-09 10:15:00.25"]]
fields_may_be_named_like_working_columns:
  whole: true
  entity:
    fields:
      {keys: {}, name_order: {}, block_key: {}, value: {group: g}, ignored: {group: g}, candidates: {keep: all},
       record_tag: {}, renamed: {history: true}, staged: {}, links: {}}
    sources: {a: {updated_at: day, columns: {value: word, ignored: [junk, word], candidates: word, record_tag: word,
                                             renamed: word, staged: word, links: word}}}
    rules: [{name: all, same: [keys, name_order, block_key]}]
  tables:
    a:
      - [id, day, keys, name_order, block_key, word, junk]
      - [1, "1", ash, elm, fir, oak, n/a]
      - [2, "1", ash, elm, fir, oak, n/a]
  query: select * exclude (entity_id) from fields_may_be_named_like_working_columns_golden
  rows: [[ash, elm, fir, oak, oak, "[oak]", oak, oak, oak, oak, 2, 1, 1.0]]
spellings_vote_by_key_in_every_column:
  entity:
    fields:
      code: {type: identifier}
      phone: {type: phone, region: US, output: standard}
      mail: {type: email, history: true}
      born: {type: date, match: false, output: standard}
      size: {type: number, match: false, output: standard}
      first: {type: given_name}
      last: {type: family_name}
      name: {type: full_name, match: false}
    sources: {b: {columns: {phone: [mobile, desk]}}}
    rules: [{name: code, same: [code]}]
  tables:
    a: [[id, code, phone, mail, born, size, first, last], [1, K-5192, 415-320-6681, una@quillon.io, 25/03/1984, "1,200", ZOE, ROY]]
    b: [[id, code, mobile, desk, mail, first], [1, K-5192, n/a, (212) 604-1827, IVO@QUILLON.IO, Zoë]]
    c: [[id, code, phone, mail, last], [1, K-5192, 212.604.1827, ivo@quillon.io, Roy]]
  query: select phone, mail, born, typeof(born), size, name from spellings_vote_by_key_in_every_column_golden
  rows: [["+12126041827", ivo@quillon.io, "1984-03-25", DATE, 1200.0, Zoë Roy]]
most_recent_goes_by_the_value:
  entity:
    fields: {code: {type: identifier}, title: &recent {match: false, keep: most_recent}, team: *recent, note: *recent}
    sources: {a: {updated_at: day}, b: {updated_at: day}}
    rules: [{name: code, same: [code]}]
  tables:
    a:
      - [id, code, title, team, note, "day::date"]
      - [1, K-5192, Analyst, East, ash, 2024-01-01]
      - [1, K-5192, Analyst, West, elm, 2025-01-01]
      - [1, K-5192, Analyst, East, elm, 2026-03-01]
    b: [[id, code, title, team, note, "day::date"], [1, K-5192, CTO, North, fir, 2026-01-01]]
    c: [[id, code, title], [1, K-5192, Intern]]
  query: select title, team, note from most_recent_goes_by_the_value_golden
  rows: [[CTO, East, fir]]
corrections_and_parents:
  whole: true
  entity:
    fields: {name: {type: company_name}, staff: {match: false}, up: {match: false}}
    parent: up
    rules: [{name: name, same: [name]}]
  tables:
    a: [[id, name, "staff::integer", "up::integer"], [1, Alder, 5, null], [2, Birch, 9, 1], [3, Cedar, 2, null]]
    b: [[id, name, "up::integer"], [7, BIRCH, null], [8, Cedar, 7]]
    corrections: [[source_name, record_id, field, value], [b, 7, staff, 40], [a, 3, staff, null]]
  query: >
    select own.name, own.staff, parent.name, top.name, given.record_id, given.is_correction
    from corrections_and_parents_golden as own
    left join corrections_and_parents_golden as parent on own.parent_entity_id = parent.entity_id
    inner join corrections_and_parents_golden as top on own.top_entity_id = top.entity_id
    inner join corrections_and_parents_field_sources as given on own.entity_id = given.entity_id and field = 'staff'
    order by 1
  rows: [[Alder, 5, null, Alder, 1, "false"], [Birch, 40, Alder, Alder, 7, "true"], [Cedar, null, Birch, Alder, 3, "true"]]
employer:
  entity: {fields: {name: {type: company_name}}, rules: [{name: name, same: [name]}]}
  tables: {crm: [[id, name], [1, Alder], [2, Birch]], app: [[id, name], [1, Birch], [2, Cedar]]}
  query: select name, record_count from employer_golden order by name
  rows: [[Alder, 1], [Birch, 2], [Cedar, 1]]
each_source_has_its_own_ids:
  whole: true
  entity:
    fields: {name: {}, firm: {references: {entity: employer, source: {contacts: crm, users: app}}}}
    rules: [{name: name, same: [name]}]
  tables: {contacts: [[id, name, firm], [1, Ivo, 2]], users: [[id, name, firm], [2, Una, 2]], leads: [[id, name], [3, Zoe]]}
  query: >
    select person.name, employer_golden.name
    from each_source_has_its_own_ids_golden as person left join employer_golden on firm = employer_golden.entity_id
    order by 1
  rows: [[Ivo, Birch], [Una, Cedar], [Zoe, null]]
