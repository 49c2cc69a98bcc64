vsr:
  entity:
    fields: &people {name: {}, city: {}, zip: {}}
    passes: {algorithm: vsr, blocks: [[zip], [city]], compare: {name: {measure: levenshtein}}, threshold: 0.7, blank_blocks: true}
  tables: &does
    a: [[id, name, city, zip], [1, John Doe, Nantes, "44000"], [2, John B. Doe, Nantes, null], [3, Jon Doe, Nantes, "44000"], [4, John Doe, Nantes, null]]
  groups: [a:1 a:3, a:2 a:4]
  query: select record_id, round(quality::double, 3) from vsr_crosswalk where is_master order by all
  rows: [[1, 0.875], [2, 0.727]]
swoosh:
  entity:
    fields: *people
    passes: {algorithm: swoosh, blocks: [[zip], [city]], compare: {name: {measure: levenshtein}}, threshold: 0.7, blank_blocks: true}
  tables: *does
  query: select name, record_count, round(quality::double, 3) from swoosh_golden
  rows: [[John Doe, 4, 0.727]]
low_quality_goes_to_review:
  entity:
    fields: {name: {}, zip: {}}
    passes: {algorithm: vsr, blocks: [zip], compare: {name: levenshtein}, threshold: 0.7, confident: 0.9}
  tables:
    a: [[id, name, zip], [1, Alder, "1040"], [2, Alden, "1040"], [3, Quillonway, "1040"], [4, Quillonwax, "1040"], [5, Alder, null]]
  groups: [a:1 a:2, a:3 a:4, a:5]
  query: select left_record_id, right_record_id, why from low_quality_goes_to_review_review
  rows: [[1, 2, low_quality]]
passes_obey_constraints_and_the_blocklist:
  entity:
    fields: {name: {}, zip: {}, tax: {unique: true}}
    passes: {algorithm: swoosh, blocks: [zip], compare: {name: levenshtein}, threshold: 0.7}
  tables:
    a:
      - [id, name, zip, tax]
      - [1, Alder, "1040", T-4821]
      - [2, Alder, "1040", T-9317]
      - [3, Front Desk, "1040", null]
      - [4, Front Desk, "1040", null]
      - [5, Birch, "1040", null]
      - [6, Birch, "1040", null]
      - [7, Cedar, "1040", null]
      - [8, Cedar, "1040", null]
    blocklist: [[field, value], [name, front desk]]
    overrides: [[left_source, left_record_id, right_source, right_record_id, decision], [a, 5, a, 6, different]]
  groups: [a:1, a:2, a:3, a:4, a:5, a:6, a:7 a:8]
  query: select left_record_id, refused_because from passes_obey_constraints_and_the_blocklist_links where not is_accepted order by all
  rows: [[1, unique], [5, override]]
