best_match_and_defaults:
  lookup:
    keys: [{input: land, lookup: land}, {input: firm, lookup: name, match: levenshtein, threshold: 80}]
    returns: {firm_id: id}
    when_none: defaults
    defaults: {firm_id: -1}
    order_by: id
  tables:
    input: [[id, land, firm], [1, FR, MABLE], [2, DE, maple], [3, FR, quillons], [4, FR, null], [5, FR, ""]]
    lookup: [["id::integer", land, name], [10, FR, Maple], [11, FR, Quillon], [12, FR, Quillons], [13, FR, ""]]
  query: select id, firm_id from best_match_and_defaults order by all
  rows: [[1, 10], [2, -1], [3, 12], [4, -1], [5, -1]]
soundex_takes_the_last:
  lookup: {keys: [{input: name, lookup: name, match: soundex}], returns: {found: id}, when_many: last, order_by: id}
  tables:
    input: [[id, name], [1, Robert], [2, Ashcraft], [3, さとう]]
    lookup: [[id, name], [a, Rupert], [b, robert], [c, Asgraff], [d, すずき]]
  query: select id, found, match_count from soundex_takes_the_last order by all
  rows: [[1, b, 2], [2, c, 1], [3, null, 0]]
exact_keys_keep_every_input_row:
  lookup:
    keys: [code, {input: size, lookup: size}]
    returns: {label: label, "Is \"Found\"": "true"}
    when_none: defaults
    defaults: {label: "it's {unknown}"}
    when_many: nulls
  tables:
    input: [[id, code, "size::integer"], [1, a, 1], [1, a, 1], [2, A, 1], [3, b, 2], [4, " ", 1], [5, null, 1], [6, c, 3]]
    lookup: [[code, "size::decimal(4,1)", label], [a, 1, one], [b, 2, x], [b, 2, y], [" ", 1, blank], [null, 1, none], [c, 3, null]]
  query: select * exclude (code, size) from exact_keys_keep_every_input_row order by all
  rows:
    - [1, one, "true", 100.0, 1]
    - [1, one, "true", 100.0, 1]
    - [2, "it's {unknown}", null, null, 0]
    - [3, null, null, 100.0, 2]
    - [4, "it's {unknown}", null, null, 0]
    - [5, "it's {unknown}", null, null, 0]
    - [6, null, "true", 100.0, 1]
ignoring_case_in_any_script:
  lookup: {keys: [{input: name, lookup: name, match: ignore_case}], returns: [town], order_by: seen desc, prefix: town_}
  tables:
    input: [[id, name], [1, STRASSE], [2, ΟΔΟΣ], [3, ПЕТРОВ], [4, cafe]]
    lookup:
      - [name, town, "seen::integer"]
      - [Straße, Bonn, 9]
      - [strasse, Kiel, 10]
      - [Strasse, Ulm, null]
      - [οδος, Patra, 1]
      - [Петров, Tver, 1]
      - [café, Lyon, 1]
  query: select id, town, town_match_count from ignoring_case_in_any_script order by all
  rows: [[1, Kiel, 3], [2, Patra, 1], [3, Tver, 1], [4, null, 0]]
cleansed_keys_of_different_types:
  lookup:
    keys:
      - {input: firm, lookup: name, type: company_name}
      - {input: day, lookup: day, type: date, format: {input: DD/MM/YYYY}}
      - {input: phone, lookup: phone, type: phone, region: US}
    returns: {found: id}
  tables:
    input: [[id, firm, day, phone], [1, "QUILLON, Ltd.", 03/07/2026, (212) 604-1827], [2, Quillon, 07/03/2026, "2126041827"], [3, N/A, 03/07/2026, "2126041827"]]
    lookup: [[id, name, "day::date", "phone::bigint"], [a, Quillon, 2026-07-03, 12126041827], [b, N/A, 2026-07-03, 12126041827]]
  query: select id, found, match_score from cleansed_keys_of_different_types order by all
  rows: [[1, a, 100.0], [2, null, null], [3, null, null]]
two_fuzzy_keys_and_a_number:
  lookup:
    keys:
      - {input: first, lookup: first, match: levenshtein, threshold: 75}
      - {input: last, lookup: last, match: levenshtein, threshold: 80}
      - year
    returns: {found: id, hit: "1 + 4", flag: "true"}
    when_many: last
  tables:
    input: [[id, first, last, "year::integer"], [1, Mina, Marsh, 1984], [2, Mina, Birch, 1984], [3, Mina, Marsh, 1990]]
    lookup:
      - ["id::integer", first, last, "year::double"]
      - [9, Mina, Marsk, 1984]
      - [10, MINA, Harsh, 1984]
      - [11, Nina, Marsh, 1984]
      - [12, Nina, Birck, 1984]
  query: select id, found, match_score, match_count from two_fuzzy_keys_and_a_number order by all
  rows: [[1, 10, 90.0, 2], [2, 12, 77.5, 1], [3, null, null, 0]]
nothing_to_look_up:
  lookup: {keys: [{input: name, lookup: name, match: jaro_winkler}], returns: {found: name}, when_none: fail}
  tables: {input: [[name]], lookup: [[name], [Alder]]}
  query: select count(*) from nothing_to_look_up
  rows: [[0]]
nothing_to_look_in:
  lookup: {keys: [{input: name, lookup: name, match: jaro_winkler}], returns: {found: name}}
  tables: {input: [[name], [Alder]], lookup: [[name]]}
  query: select * from nothing_to_look_in
  rows: [[Alder, null, null, 0]]
