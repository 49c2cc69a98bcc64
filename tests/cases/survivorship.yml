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
