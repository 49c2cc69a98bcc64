a_family_and_a_namesake:
  entity:
    fields: &person {first: {type: given_name}, last: {type: family_name}, born: {type: date}, street: {type: address}, phone: {type: phone}}
  tables:
    a:
      - [id, first, last, born, street, phone]
      - [1, William, Oakes, "1968-03-14", 17 Fern Road, 312 507 4418]
      - [2, Bill, Oakes, "1968-03-14", 17 Fern Rd, null]
      - [3, Oakes, William, "1968-03-14", null, 312 507 4418]
      - [4, Miriam, Oakes, "1970-09-02", 17 Fern Road, 312 507 4418]
      - [5, Miriam, Oaeks, "1970-09-02", 17 Fern Road, null]
      - [6, William, Oakes, "1994-12-21", 260 Quay Street, 503 281 7736]
  groups: [a:1 a:2 a:3, a:4 a:5, a:6]
  query: select left_record_id, right_record_id, reason, is_accepted from a_family_and_a_namesake_links where right_record_id = '5' and is_accepted
  rows: [[4, 5, score, "true"]]
twins_and_a_junior:
  entity: {fields: *person}
  tables:
    a:
      - [id, first, last, born, street, phone]
      - [1, Nora, Vance, "2001-05-08", 9 Alder Court, 617 402 9951]
      - [2, Edith, Vance, "2001-05-08", 9 Alder Court, 617 402 9951]
      - [3, Gordon, Vance, "1969-01-30", 9 Alder Court, 617 402 9951]
      - [4, Gordon, Vance, "1998-07-17", 9 Alder Court, 617 402 9951]
      - [5, Edith, Vance, "2001-05-08", 9 Alder Ct, null]
  groups: [a:1, a:2 a:5, a:3, a:4]
a_move_and_a_marriage:
  entity:
    fields: {first: {type: given_name}, last: {type: family_name}, born: {type: date}, email: {type: email}, street: {type: address}, city: {type: locality}, zip: {type: postcode}}
  tables:
    a:
      - [id, first, last, born, email, street, city, zip]
      - [1, Priya, Raman, "1985-04-19", priya85@quillon.io, 12 Larch Way, Dayton, "45402"]
      - [2, Priya, Holt, "1985-04-19", priya85@quillon.io, 770 Canal Street, Tulsa, "74103"]
      - [3, Tobias, Wendt, "1977-11-05", null, 3 Kiln Lane, Fresno, "93701"]
      - [4, Tobias, Wendt, "1977-11-05", tw@harbor.io, 58 Ridge Avenue, Boise, "83702"]
      - [5, Marcus, Holt, "1983-08-27", mholt@harbor.io, 770 Canal Street, Tulsa, "74103"]
  groups: [a:1 a:2, a:3 a:4, a:5]
torn_between_two:
  entity: {fields: *person}
  tables:
    a:
      - [id, first, last, born, street, phone]
      - [1, Jonas, Pell, "1960-02-12", 40 Weir Street, 404 318 6602]
      - [2, Judith, Pell, "1963-10-25", 40 Weir Street, 404 318 6602]
      - [3, J, Pell, null, 40 Weir Street, 404 318 6602]
  groups: [a:1, a:2, a:3]
identical_but_nearly_empty:
  entity: {fields: {first: {type: given_name}, last: {type: family_name}, city: {type: locality}, email: {type: email}}}
  tables:
    a:
      - [id, first, last, city, email]
      - [1, Anna, null, null, null]
      - [2, Anna, null, null, null]
      - [3, null, null, Leeds, null]
      - [4, null, null, Leeds, null]
      - [5, null, null, null, null]
      - [6, null, null, null, null]
      - [7, Omar, Tull, Leeds, omar@quillon.io]
      - [8, Omar, Tull, Leeds, omar@quillon.io]
      - [9, null, Birch, null, null]
      - [10, null, Birch, null, null]
  groups: [a:1, a:2, a:3, a:4, a:5, a:6, a:7 a:8, a:9, a:10]
only_an_email_in_common:
  entity: {fields: {name: {type: full_name}, email: {type: email}, phone: {type: phone}}}
  tables:
    a: [[id, name, email], [1, Lena Frost, lena.frost@quillon.io], [2, Hugo Marr, hugo@harbor.io]]
    b: [[id, email, phone], [1, Lena.Frost@quillon.io, 206 555 7310], [2, ines@harbor.io, 713 204 8859]]
  groups: [a:1 b:1, a:2, b:2]
full_names_meet_parts:
  entity:
    fields: {name: {type: full_name}, first: {type: given_name}, last: {type: family_name}, street: {type: address}}
  tables:
    a: [[id, name, street], [1, "Thorne, Katherine A.", 6 Glebe Road], [2, Peter Thorne, 6 Glebe Road]]
    b: [[id, first, last, street], [1, Kate, Thorne, 6 Glebe Rd], [2, Peter, Thorn, 6 Glebe Rd]]
  groups: [a:1 b:1, a:2 b:2]
full_names_alone:
  entity: {fields: {name: {type: full_name}}}
  tables:
    a: [[id, name], [1, Cornelia Westergaard], [2, Westergaard Cornelia], [3, Cornelia Westergard], [4, Anton Westergaard], [5, Cornelia Pike]]
  groups: [a:1 a:2 a:3, a:4, a:5]
any_of_several_values:
  entity:
    fields: {name: {type: full_name}, email: {type: email}}
    sources: {a: {columns: {email: [home, work]}}}
  tables:
    a: [[id, name, home, work], [1, R Ames, ruth@quillon.io, rames@harbor.io], [2, Sam Ames, sam@quillon.io, null]]
    b: [[id, name, email], [1, Ruth Ames, rames@harbor.io]]
  groups: [a:1 b:1, a:2]
company_names_alone:
  entity: {fields: {name: {type: company_name}}}
  tables:
    a: [[id, name], [1, Quillon Logistics Ltd], [2, Quilon Logistics], [3, "Logistics Quillon, Inc."], [4, Harbor Logistics],
        [5, Quillon Bakery], [6, Fernhill Capital Fund 2], [7, Fernhill Capital Fund 3], [8, North Star Dental], [9, Northstar Dental LLC]]
  groups: [a:1 a:2 a:3, a:4, a:5, a:6, a:7, a:8 a:9]
branches_and_neighbours:
  entity: {fields: {name: {type: company_name}, street: {type: address}, city: {type: locality}, phone: {type: phone}}}
  tables:
    a:
      - [id, name, street, city, phone]
      - [1, Maple Coffee, 14 High Street, Dover, 302 674 1180]
      - [2, Maple Coffee House Inc, 14 High St, Dover, null]
      - [3, Maple Coffee, 902 Lake Drive, Salem, 503 362 4475]
      - [4, Arden Legal, 14 High Street, Dover, 302 811 9052]
  groups: [a:1 a:2, a:3, a:4]
product_variants:
  entity: {fields: {title: {}}}
  tables:
    a: [[id, title], [1, Velox Air 13 laptop 256 GB silver], [2, "Velox Air 13 Laptop, Silver, 256GB"], [3, Velox Air 13 laptop 512 GB silver],
        [4, Brenner KX-410 cordless drill], [5, Brenner cordless drill KX410], [6, Brenner KX-620 cordless drill]]
  groups: [a:1 a:2, a:3, a:4 a:5, a:6]
japanese_people:
  entity: {fields: {name: {type: full_name}, street: {type: address}, phone: {type: phone}}}
  tables:
    a:
      - [id, name, street, phone]
      - [1, 山田 太郎, 東京都港区芝浦3-4-1, 03-5440-1827]
      - [2, 山田太郎, 東京都港区芝浦三丁目4番1号, null]
      - [3, 山田 次郎, 東京都港区芝浦3-4-1, 03-5440-1827]
      - [4, 佐々木 花子, 大阪府大阪市北区梅田2-5-9, 06-6341-7702]
      - [5, 佐々木花子, 大阪市北区梅田2-5-9, "0663417702"]
  groups: [a:1 a:2, a:3, a:4 a:5]
japanese_companies:
  entity: {fields: {name: {type: company_name}, street: {type: address}}}
  tables:
    a:
      - [id, name, street]
      - [1, 株式会社みなと精密工業, 神奈川県横浜市中区山下町12-3]
      - [2, みなと精密(株), 横浜市中区山下町12-3]
      - [3, みなと食品株式会社, 神奈川県横浜市西区北幸1-8-4]
      - [4, 北陸電装株式会社, 石川県金沢市広岡3-1-1]
      - [5, 北陸電装, null]
  groups: [a:1 a:2, a:3, a:4 a:5]
russian_people:
  entity: {fields: {name: {type: full_name}, born: {type: date}, street: {type: address}}}
  tables:
    a:
      - [id, name, born, street]
      - [1, Соколов Дмитрий Павлович, "1979-06-03", ул. Лесная 14]
      - [2, Дмитрий Соколов, "1979-06-03", Лесная улица 14]
      - [3, Соколов Андрей Павлович, "1982-01-22", ул. Лесная 14]
      - [4, Соколов Андрей Павлович, null, ул. Лесная 14]
      - [5, Соколов Илья Павлович, null, ул. Лесная 14]
  groups: [a:1 a:2, a:3 a:4, a:5]
scores_obey_unique:
  entity: {fields: {name: {type: full_name}, born: {type: date}, email: {type: email}, tax: {type: identifier, unique: true}}}
  tables:
    a:
      - [id, name, born, email, tax]
      - [1, Vera Lind, "1990-02-17", vera@quillon.io, X4471902]
      - [2, Vera Lind, "1990-02-17", vera@quillon.io, K8830516]
  groups: [a:1, a:2]
  query: select refused_because from scores_obey_unique_links
  rows: [[unique]]
a_stricter_dial:
  entity: {fields: {name: {type: company_name}}, scoring: {min_probability: 0.985}}
  tables: {a: [[id, name], [1, Quillon Logistics], [2, Quillon Logistics Ltd], [3, Quillon Logistics Group]]}
  groups: [a:1 a:2, a:3]
an_idle_field_is_left_out:
  entity:
    fields: {name: {type: full_name}, tier: {type: category}, email: {type: email}}
    rules: [{name: mailbox_and_tier, same: [email, tier]}]
    scoring: true
  tables:
    a:
      - [id, name, tier, email]
      - [1, Ada Quill, gold, quill@fernmail.org]
      - [2, Ada Quill, gold, quill@fernmail.org]
      - [3, Boris Tanaka, silver, tanaka@quaypost.net]
      - [4, Boris Tanaka, silver, tanaka@quaypost.net]
      - [5, Clara Whitby, bronze, whitby@aldernet.io]
      - [6, Clara Whitby, bronze, whitby@aldernet.io]
      - [7, Dmitri Oyelaran, basic, oyelaran@fernmail.org]
      - [8, Dmitri Oyelaran, basic, oyelaran@fernmail.org]
      - [9, Elsa Fontaine, gold, fontaine@quaypost.net]
      - [10, Elsa Fontaine, gold, fontaine@quaypost.net]
      - [11, Farid Lindqvist, silver, lindqvist@aldernet.io]
      - [12, Farid Lindqvist, bronze, lindqvist@aldernet.io]
      - [13, Greta Mwangi, bronze, mwangi@fernmail.org]
      - [14, Greta Mwangi, basic, mwangi@fernmail.org]
      - [15, Hugo Castellan, basic, castellan@quaypost.net]
      - [16, Hugo Castellan, gold, castellan@quaypost.net]
      - [17, Ines Drummond, gold, drummond@aldernet.io]
      - [18, Ines Drummond, silver, drummond@aldernet.io]
      - [19, Jonas Pereira, silver, pereira@fernmail.org]
      - [20, Jonas Pereira, bronze, pereira@fernmail.org]
      - [21, Keiko Abbott, bronze, abbott@quaypost.net]
      - [22, Keiko Abbott, gold, abbott@quaypost.net]
      - [23, Lars Nakamura, basic, nakamura@aldernet.io]
      - [24, Lars Nakamura, silver, nakamura@aldernet.io]
      - [25, Mona Ellery, gold, ellery@fernmail.org]
      - [26, Mona Ellery, bronze, ellery@fernmail.org]
      - [27, Nils Okafor, silver, okafor@quaypost.net]
      - [28, Nils Okafor, basic, okafor@quaypost.net]
      - [29, Olga Brandt, bronze, brandt@aldernet.io]
      - [30, Olga Brandt, gold, brandt@aldernet.io]
      - [31, Pablo Hewitt, basic, hewitt@fernmail.org]
      - [32, Pablo Hewitt, bronze, hewitt@fernmail.org]
      - [33, Rosa Vickers, gold, vickers@quaypost.net]
      - [34, Rosa Vickers, basic, vickers@quaypost.net]
      - [35, Sven Iqbal, silver, iqbal@aldernet.io]
      - [36, Sven Iqbal, gold, iqbal@aldernet.io]
      - [37, Tara Galloway, bronze, galloway@fernmail.org]
      - [38, Tara Galloway, silver, galloway@fernmail.org]
      - [39, Umar Sorensen, basic, sorensen@quaypost.net]
      - [40, Umar Sorensen, bronze, sorensen@quaypost.net]
  query: |
    select reason, count(*), count(tier_evidence), count(rival) from an_idle_field_is_left_out_links
    where is_accepted group by reason order by reason
  rows: [[mailbox_and_tier, 5, 5, 0], [score, 20, 0, 20]]
