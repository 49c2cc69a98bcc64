legal_forms:
  entity: {fields: {name: {type: company_name}}, rules: [{name: name, same: [name]}]}
  tables:
    a: [[id, name], [1, "Quillon Co., Ltd."], [2, LLC Quillon], [3, 株式会社Ｑｕｉｌｌｏｎ], [4, ㈱Quillon], [5, ООО «Quillon»],
        [6, Quillonco], [7, SAS], [8, Limited], [9, S.A.S.]]
  groups: [a:1 a:2 a:3 a:4 a:5, a:6, a:7 a:9, a:8]
scripts_survive:
  entity: {fields: {name: {type: company_name}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], [1, ミナトガス], [2, ﾐﾅﾄｶﾞｽ], [3, ミナトカス], [4, Café Großmann], [5, CAFE GROSSMANN]]}
  groups: [a:1 a:2, a:3, a:4 a:5]
cyrillic_lookalikes:   # record 3 is typed with a Latin A, c, e and o
  entity: {fields: {name: {type: family_name}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], [1, Аксёнов], [2, " аКСЕНОВ*"], [3, Aкceнoв], [4, Аксакова]]}
  groups: [a:1 a:2 a:3, a:4]
phone_spellings:
  entity: {fields: {phone: {type: phone, region: RU}}, rules: [{name: phone, same: [phone]}]}
  tables:
    a: [[id, phone], [1, +7 (912) 604-18-27], [2, "89126041827"], [3, 912 604 1827], [4, "1111111111"], [5, "1111111111"],
        [6, +7 495 730-00-00], [7, 8 495 7300000]]
  groups: [a:1 a:2 a:3, a:4, a:5, a:6 a:7]
check_digits:
  entity: {fields: {inn: {type: identifier, check: ru.inn}}, rules: [{name: inn, same: [inn]}]}
  tables: {a: [[id, inn], [1, "7701234560"], [2, 77 01 234560], [3, "7701234561"], [4, "7701234561"], [5, "0000000000"], [6, "0000000000"]]}
  groups: [a:1 a:2, a:3, a:4, a:5, a:6]
date_spellings:
  entity: {fields: {born: {type: date}}, rules: [{name: born, same: [born]}]}
  tables:
    a: [[id, born], [1, "1984-03-07"], [2, "1984-07-03"]]
    b: [[id, born], [1, 07/03/1984], [2, 25/11/1990]]
    c: [[id, born], [1, 07/03/1984], [2, 11/25/1990], [3, 7 March 1984]]
  groups: [a:1 b:1 c:3, a:2 c:1, b:2 c:2]
free_mail_is_no_company:
  entity: {fields: {site: {type: domain}}, rules: [{name: site, same: [site]}]}
  tables:
    a: [[id, site], [1, "https://www.Quillon.co.jp/about"], [2, ivo@quillon.co.jp], [3, ivo@gmail.com], [4, una@gmail.com],
        [5, ivo@yahoo.co.jp], [6, una@yahoo.co.jp], [7, harbor.co.jp]]
  groups: [a:1 a:2, a:3, a:4, a:5, a:6, a:7]
placeholders:
  entity: {fields: {name: {type: full_name}}, rules: [{name: name, same: [name]}]}
  tables:
    a: [[id, name], [1, test test test], [2, test test test], [3, N/A], [4, n/a], [5, "???"], [6, "***"],
        [7, Mina Na], [8, "Na, Mina"]]
  groups: [a:1, a:2, a:3, a:4, a:5, a:6, a:7 a:8]
former_values_match_with_history:
  entity:
    fields: {email: {type: email, history: true}}
    sources: {a: {updated_at: day}}
    rules: [{name: email, same: [email]}]
  tables:
    a: [[id, email, "day::date"], [1, Ivo@first.io, 2026-01-05], [1, ivo@second.io, 2026-03-05]]
    b: [[id, email], [1, ivo@first.io], [2, ivo@second.io], [3, una@first.io]]
  groups: [a:1 b:1 b:2, b:3]
uncleaned_ids_keep_their_case:
  entity: {fields: {code: {type: identifier, clean: false}}, rules: [{name: code, same: [code]}]}
  tables: {a: [[id, code], [1, aB3x], [2, Ab3X], [3, aB3x], [4, test], [5, test]]}
  groups: [a:1 a:3, a:2, a:4 a:5]
full_names_meet_their_parts:
  entity:
    fields: {name: {type: full_name}, first: {type: given_name}, last: {type: family_name}}
    rules: [{name: parts, same: [first, last]}]
  tables:
    a: [[id, name], [1, "Marsh, Dr. Ivo P."], [2, Петрова Анна], [3, 山田 太郎], [4, Ivo Marsh Jr.]]
    b: [[id, first, last], [1, Ivo, Marsh], [2, Анна, Петрова], [3, 太郎, 山田], [4, Marsh, Ivo]]
  groups: [a:1 b:1 b:4, a:2 b:2, a:3 b:3, a:4]
region_of_each_record:
  entity:
    fields: {phone: {type: phone, region: {field: country, default: US}}, country: {match: false}}
    rules: [{name: phone, same: [phone]}]
  tables:
    a: [[id, phone, country], [1, 020 7946 0018, United Kingdom], [2, +44 20 7946 0018, null], [3, 212 604 1827, null],
        [4, +1 212 604 1827, JP], [5, 212 604 1827, RU]]
  groups: [a:1 a:2, a:3 a:4, a:5]
own_placeholders_and_legal_forms:
  entity:
    fields: {name: {type: company_name, placeholders: [Walk-in], legal_forms: [Coöperatie]}}
    rules: [{name: name, same: [name]}]
  tables: {a: [[id, name], [1, WALK IN], [2, WALK IN], [3, Cooperatie Quillon], [4, Quillon Ltd]]}
  groups: [a:1, a:2, a:3 a:4]
declared_date_formats:
  entity: {fields: {born: {type: date, format: {a: DD/MM/YYYY, b: MM/DD/YYYY}}}, rules: [{name: born, same: [born]}]}
  tables:
    a: [[id, born], [1, 07/03/1984]]
    b: [[id, born], [1, 07/03/1984], [2, 03/07/1984]]
    c: [[id, "born::date"], [1, 1984-07-03]]
  groups: [a:1 b:2, b:1 c:1]
doubles_meet_text:
  entity: {fields: {code: {type: identifier}}, rules: [{name: code, same: [code]}]}
  tables: {a: [[id, "code::double"], [1, 1040]], b: [[id, code], [1, 10-40], [2, "10400"]]}
  groups: [a:1 b:1, b:2]
junk_is_listed_with_its_reason:
  entity:
    fields: {email: {type: email}, inn: {type: identifier, check: ru.inn}, born: {type: date}}
    rules: [{name: any, any_of: [email, inn, born]}]
  tables:
    a: [[id, email, inn, born], [1, info@quillon.io, "7701234561", "1900-01-01"], [2, info@quillon.io, null, "1984-02-30"]]
  groups: [a:1, a:2]
  query: select field, value, reason, record_count from junk_is_listed_with_its_reason_ignored_values order by all
  rows:
    - [born, "1900-01-01", placeholder, 1]
    - [born, "1984-02-30", impossible_date, 1]
    - [email, info@quillon.io, role_mailbox, 2]
    - [inn, "7701234561", failed_check, 1]
carried_junk_loses_to_a_real_value:
  entity:
    fields: {code: {type: identifier}, note: {match: false, keep: most_trusted}, pets: {match: false, keep: most_trusted}}
    rules: [{name: code, same: [code]}]
  tables:
    a: [[id, code, note, pets], [1, K-5192, N/A, "0"]]
    b: [[id, code, note, pets], [1, K-5192, Ring first!, "2"]]
  query: select note, pets from carried_junk_loses_to_a_real_value_golden
  rows: [[Ring first!, "0"]]
rules_ignore_titles:
  entity: {fields: {name: {type: full_name}}, rules: [{name: name, same: [name]}]}
  tables: {a: [[id, name], [1, Mr J Thackeray], [2, Mrs J Thackeray], [3, J Thackeray], [4, Current Resident], [5, Current Resident]]}
  groups: [a:1 a:2 a:3, a:4, a:5]
lists_and_cells_of_several_values:
  entity: {fields: {phone: {type: phone, region: US}}, rules: [{name: phone, same: [phone]}]}
  tables:
    a: [[id, "phone::varchar[]"], [1, "[212-604-1827, 415-604-9921]"]]
    b: [[id, phone], [1, 415 604 9921], [2, 312-604-7733 / 312-604-5108], [3, 312 604 5108], [4, 646 604 2280]]
  groups: [a:1 b:1, b:2 b:3, b:4]
