# Records whose entities a careful person would be sure of. A table has fields, a generator to hide its cases among,
# and cases. A row is a label and then a value per field. Equal labels are one entity; null may go anywhere.

contacts:
  among: people
  fields: {first_name: given_name, last_name: family_name, email: email, phone: phone}
  cases:
    own_mailbox_outweighs_front_desk:
      - [A, Ingrid, Solheim, isolheim@fjordline-marine.no, null]
      - [B, Pavel, Kratochvil, null, 207-581-4400]
      - [A, Ingrid, Solheim, isolheim@fjordline-marine.no, 207-338-9162]
      - [A, null, null, isolheim@fjordline-marine.no, 207-581-4400]
    own_mailbox_outweighs_shared_line:
      - [A, Kwame, Boateng, kboateng@accrafreight.com, 614-772-3058]
      - [A, Kwame, Boateng, kboateng@accrafreight.com, null]
      - [A, null, null, kboateng@accrafreight.com, 614-290-8100]
      - [B, Lucia, Ferrante, null, 614-290-8100]
    mailbox_is_the_given_name:
      - [A, Sarah, null, sarah@pinegrovedental.com, null]
      - [B, Sarah, null, sarah@voltarcsystems.com, null]
    mailbox_is_the_whole_name:
      - [A, Maria, Garcia, maria.garcia@hotelmiramar.es, null]
      - [B, Maria, Garcia, maria.garcia@ferrovalsa.com, null]
    mailbox_of_a_family:
      - [A, Declan, Murtagh, murtaghfamily@outlook.com, null]
      - [B, Orla, Murtagh, murtaghfamily@outlook.com, null]
    mailbox_of_a_german_family:
      - [A, Jürgen, Eberlein, familie.eberlein@gmx.de, null]
      - [B, Heike, Eberlein, familie.eberlein@gmx.de, null]
      - [C, Timo, Raudsepp, timo.r@kalevsoft.ee, 415-733-2096]

members:
  among: people
  fields: {name: full_name, born_on: date, email: email, street: address, postcode: postcode}
  cases:
    marriage_and_move:
      - [A, Annika Thorsgaard, "1984-11-08", skiing.nika84@gmail.com, 27 Cooper Terrace, "05401"]
      - [A, Annika Delacroix, "1984-11-08", skiing.nika84@gmail.com, 27 Cooper Terrace, "05401"]
      - [B, Rashid Belhadj, "1966-04-23", rbelhadj@yahoo.com, 519 Lantern Way, "48104"]
      - [B, Rashid Belhadj, "1966-04-23", rbelhadj@yahoo.com, 63 Sycamore Bend, "85718"]
    nickname_typo_and_middle_name:
      - [A, Margaret Whitcombe, "1959-08-30", null, 214 Bramble Drive, "37919"]
      - [A, Peggy Whitcmobe, "1959-08-30", null, 214 Bramble Dr, "37919"]
      - [B, Anselm Peter Vandermolen, null, null, 1180 W Catalpa Street Unit 7C, "65807"]
      - [B, Anselm Vandermolen, null, null, "1180 West Catalpa St #7C", "65807"]
    male_and_female_form_in_spanish:
      - [A, Antonio Quiroga, null, aquiroga58@telefonica.net, Calle Zurbano 41, "28010"]
      - [B, Antonia Quiroga, null, toni.qg@gmail.com, Calle Zurbano 41, "28010"]
    male_and_female_form_in_german:
      - [A, Daniel Hufnagel, null, hufi77@web.de, Lindenallee 16, "50968"]
      - [B, Daniela Hufnagel, null, d.hufnagel@posteo.de, Lindenallee 16, "50968"]
    joint_rows_with_and:
      - [A, Gordon Pellerin, null, gpellerin@gmail.com, 58 Heron Point Road, "04011"]
      - [B, Yvette Pellerin, null, yvette.p52@icloud.com, 58 Heron Point Road, "04011"]
      - [null, Gordon and Yvette Pellerin, null, gpellerin@gmail.com, 58 Heron Point Road, "04011"]
      - [null, Yvette and Gordon Pellerin, null, yvette.p52@icloud.com, 58 Heron Point Road, "04011"]
    joint_row_in_german:
      - [A, Konrad Wiesinger, null, k.wiesinger@gmx.at, Mozartgasse 22, "4020"]
      - [B, Edith Wiesinger, null, edith1961@aon.at, Mozartgasse 22, "4020"]
      - [null, Konrad und Edith Wiesinger, null, edith1961@aon.at, Mozartgasse 22, "4020"]
    mohd_for_muhammad:
      - [A, Mohd Faizal Hakim, "1979-01-26", null, 35 Jalan Kenanga, "47301"]
      - [A, Muhammad Faizal Hakim, "1979-01-26", null, 35 Jalan Kenanga, "47301"]
    md_for_mohammed:
      - [A, Md. Shahidul Karim, "1992-12-04", null, 118 Conant Street, "48212"]
      - [A, Mohammed Shahidul Karim, "1992-12-04", null, 118 Conant Street, "48212"]

staff:
  among: colleagues
  fields: {name: full_name, email: email, phone: phone, street: address, city: locality, postcode: postcode}
  cases:
    colleagues_with_extensions:
      - [A, Laura Czerny, lczerny@tollgatepress.com, 608 255 4000 ext. 31, 75 Bindery Lane, Madison, "53703"]
      - [B, Laura Abubakar, labubakar@tollgatepress.com, 608 255 4000 ext. 58, 75 Bindery Lane, Madison, "53703"]
    colleagues_on_one_switchboard:
      - [A, Pierre Gaudin, pierre.gaudin@verrerie-lys.fr, "+33 4 72 18 50 00", 12 Quai Perrache, Lyon, "69002"]
      - [B, Pierre Marchetti, pierre.marchetti@verrerie-lys.fr, "+33 4 72 18 50 00", 12 Quai Perrache, Lyon, "69002"]

households:
  among: people
  fields: {name: full_name, phone: phone, street: address, city: locality, postcode: postcode}
  cases:
    family_name_first_in_vietnamese:
      - [A, Tran Thi Mai, 408 926 3174, 1530 Senter Place, San Jose, "95112"]
      - [B, Tran Thi Huong, 408 926 3174, 1530 Senter Place, San Jose, "95112"]
    family_name_first_in_hungarian:
      - [A, Szabó Gergely, "+36 62 431 877", Kárász utca 9, Szeged, "6720"]
      - [B, Szabó Katalin, "+36 62 431 877", Kárász utca 9, Szeged, "6720"]
    senior_and_junior:
      - [A, "Clifford Ambrose, Sr", 251 438 7726, 906 Magnolia Bluff, Mobile, "36604"]
      - [B, "Clifford Ambrose, Jr", 251 438 7726, 906 Magnolia Bluff, Mobile, "36604"]
    second_and_third_of_a_name:
      - [A, Thaddeus Winslow II, 843 722 5093, 33 Legare Street, Charleston, "29401"]
      - [B, Thaddeus Winslow III, 843 722 5093, 33 Legare Street, Charleston, "29401"]
    second_given_name_in_spanish:
      - [A, Juan Carlos Robledo Paz, 915 544 8261, 207 Ocotillo Drive, El Paso, "79912"]
      - [B, Juan Manuel Robledo Paz, 915 544 8261, 207 Ocotillo Drive, El Paso, "79912"]
    second_given_name_in_portuguese:
      - [A, Ana Beatriz Teixeira, "+351 253 614 902", Rua do Souto 84, Braga, 4700-329]
      - [B, Ana Carolina Teixeira, "+351 253 614 902", Rua do Souto 84, Braga, 4700-329]
    another_patronymic:
      - [A, Громова Ольга Петровна, 4822 357 914, "пр. Чайковского, д. 21, кв. 46", Тверь, "170034"]
      - [B, Громова Ольга Андреевна, 4822 357 914, "пр. Чайковского, д. 21, кв. 46", Тверь, "170034"]
    another_middle_name:
      - [A, Edward Francis Tolliver, 859 266 4837, 452 Paddock Lane, Lexington, "40502"]
      - [B, Edward Nathaniel Tolliver, 859 266 4837, 452 Paddock Lane, Lexington, "40502"]
    mr_and_mrs_with_one_initial:
      - [A, Mr. P. Ollerenshaw, 01457 862391, 7 Spinners Close, Glossop, SK13 8LT]
      - [B, Mrs. P. Ollerenshaw, 01457 862391, 7 Spinners Close, Glossop, SK13 8LT]
    herr_and_frau_with_one_initial:
      - [A, Herr K. Dettmering, 05141 938276, Am Heiligen Kreuz 5, Celle, "29221"]
      - [B, Frau K. Dettmering, 05141 938276, Am Heiligen Kreuz 5, Celle, "29221"]
    the_occupier:
      - [A, The Occupier, null, 19 Fellmonger Row, Kendal, LA9 4TN]
      - [B, The Occupier, null, 142 Castle Garth, Kendal, LA9 4TN]
    valued_customer:
      - [A, Valued Customer, null, 2203 Prairie View Road, Salina, "67401"]
      - [B, Valued Customer, null, 76 Ironwood Circle, Salina, "67401"]
    question_marks_in_french:
      - [A, Hélène Lefèvre, null, 28 Rue des Tanneurs, Dijon, "21000"]
      - [A, "H?l?ne Lef?vre", null, 28 Rue des Tanneurs, Dijon, "21000"]
    question_marks_in_swedish:
      - [A, Björn Söderström, null, Kvarngatan 14, Falun, "79160"]
      - [A, "Bj?rn S?derstr?m", null, Kvarngatan 14, Falun, "79160"]
    german_titles:
      - [A, Prof. Dr.-Ing. Volker Steinbrück, null, Uhlandweg 3, Tübingen, "72072"]
      - [A, Volker Steinbrück, null, Uhlandweg 3, Tübingen, "72072"]
    austrian_titles:
      - [A, "Mag. Dr. Sabine Pichlmayr, MBA", null, Getreidegasse 31, Salzburg, "5020"]
      - [A, Sabine Pichlmayr, null, Getreidegasse 31, Salzburg, "5020"]

patients:
  among: people
  fields: {first_name: given_name, last_name: family_name, born_on: date, email: email, phone: phone, street: address, city: locality, postcode: postcode}
  cases:
    newborn_girls_of_two_families:
      - [A, Baby Girl, Marchetti, "2025-10-21", null, 401 273 6148, 66 Atwells Avenue, Providence, "02903"]
      - [B, Baby Girl, Sundaram, "2025-10-21", null, 401 861 9025, 318 Hope Street, Providence, "02906"]
    infants_of_two_families:
      - [A, Infant, Kowalczyk, "2025-02-07", null, 716 894 2371, 940 Walden Avenue, Buffalo, "14211"]
      - [B, Infant, Desrosiers, "2025-02-07", null, 716 332 7406, 25 Linwood Terrace, Buffalo, "14209"]
    twin_sisters_on_a_parents_contacts:
      - [A, Freya, Halloran, "2015-06-18", mhalloran@icloud.com, 208 345 9172, 71 Quail Ridge Drive, Boise, "83703"]
      - [B, Imogen, Halloran, "2015-06-18", mhalloran@icloud.com, 208 345 9172, 71 Quail Ridge Drive, Boise, "83703"]
    twins_in_dutch:
      - [A, Sem, Verhoeven, "2011-03-29", j.verhoeven@ziggo.nl, "+31 30 271 4936", Biltstraat 152, Utrecht, 3572 BN]
      - [B, Lotte, Verhoeven, "2011-03-29", j.verhoeven@ziggo.nl, "+31 30 271 4936", Biltstraat 152, Utrecht, 3572 BN]
    newborn_twins_by_letter:
      - [A, Twin A, Nakashima, "2025-08-02", null, 808 947 3350, 2615 Manoa Road, Honolulu, "96822"]
      - [B, Twin B, Nakashima, "2025-08-02", null, 808 947 3350, 2615 Manoa Road, Honolulu, "96822"]
    newborn_twins_by_sex:
      - [A, Newborn Male, Etxeberria, "2025-12-11", null, 775 329 6014, 480 Basque Way, Reno, "89503"]
      - [B, Newborn Female, Etxeberria, "2025-12-11", null, 775 329 6014, 480 Basque Way, Reno, "89503"]

logins:
  among: people
  fields: {number: identifier, email: email, device: identifier}
  cases:
    two_logins_on_one_tablet:
      - [A, "730418", noor.haddad@proton.me, c41e9b07d2a85f3360be17a9]
      - [B, "265903", wkowalik@yahoo.com, c41e9b07d2a85f3360be17a9]
    three_logins_on_one_kiosk:
      - [A, ACC-551862, greta.lind@icloud.com, 0b6d52e8-91fa-47c3-8e25-d7a3104fc69b]
      - [B, ACC-108347, osei.mensah@gmail.com, 0b6d52e8-91fa-47c3-8e25-d7a3104fc69b]
      - [C, ACC-974120, yuki1993@outlook.com, 0b6d52e8-91fa-47c3-8e25-d7a3104fc69b]

addresses:
  among: flats
  fields: {street: address, postcode: postcode}
  cases:
    another_flat_letter:
      - [A, 815 Corliss Avenue Apt 3B, "98103"]
      - [B, 815 Corliss Avenue Apt 3D, "98103"]
    another_flat_number:
      - [A, "Flat 6, 29 Marchmont Crescent", EH9 1HQ]
      - [B, "Flat 8, 29 Marchmont Crescent", EH9 1HQ]
    east_and_west:
      - [A, 344 E Wintergreen Street, "43215"]
      - [B, 344 W Wintergreen Street, "43215"]
    a_house_letter:
      - [A, Birkenweg 17, "24143"]
      - [B, Birkenweg 17a, "24143"]

sites:
  among: companies
  fields: {name: company_name, street: address, city: locality, postcode: postcode}
  cases:
    short_name_and_typo:
      - [A, Ekko Ltd., 4 Tannery Yard, Leeds, LS2 7EW]
      - [A, EKKO LIMITED, 4 Tannery Yard, Leeds, LS2 7EW]
      - [B, Silverbirch Orthodontic Associates, 260 Fairmount Avenue, Towson, "21286"]
      - [B, Silverbirch Orthodonic Associates, 260 Fairmount Ave, Towson, "21286"]
    abbreviation_and_respelt_numeral:
      - [A, Dunleavy Manufacturing Company, 1420 Forge Road, Erie, "16510"]
      - [A, Dunleavy Mfg, 1420 Forge Rd, Erie, "16510"]
      - [B, Larkspur Equity Partners IV LP, 88 Montgomery Street, San Francisco, "94104"]
      - [B, "Larkspur Equity Partners 4, L.P.", 88 Montgomery St, San Francisco, "94104"]
    initials_at_an_agents_address:
      - [A, BHT Real Estate Holdings LLC, 30 N Gould Street, Sheridan, "82801"]
      - [B, WQD Real Estate Holdings LLC, 30 N Gould Street, Sheridan, "82801"]
    names_at_an_agents_address:
      - [A, Ashcombe Consulting Services Ltd, 71 Shelton Street, London, WC2H 9JQ]
      - [B, Tiverley Consulting Services Ltd, 71 Shelton Street, London, WC2H 9JQ]
    counter_inside_a_store:
      - [A, Clearview Optical (inside Grantham Superstore), 5100 Lakeshore Parkway, Tempe, "85283"]
      - [B, Grantham Superstore, 5100 Lakeshore Parkway, Tempe, "85283"]
    restaurant_at_a_hotel:
      - [A, Osteria Fiorella at Hotel Bellmore, 17 Harbour Parade, Newport, "02840"]
      - [B, Hotel Bellmore, 17 Harbour Parade, Newport, "02840"]

firms:
  among: companies
  fields: {name: company_name, domain: domain, phone: phone, street: address, city: locality, postcode: postcode}
  cases:
    funds_by_numeral:
      - [A, Stonehaven Buyout Fund VI LP, stonehavencap.com, 617 482 9300, 200 Clarendon Street, Boston, "02116"]
      - [B, Stonehaven Buyout Fund VII LP, stonehavencap.com, 617 482 9300, 200 Clarendon Street, Boston, "02116"]
    funds_by_numeral_in_german:
      - [A, Isartal Immobilienfonds III GmbH & Co. KG, isartal-invest.de, "+49 89 2153 7700", Maximilianstraße 35, München, "80539"]
      - [B, Isartal Immobilienfonds IV GmbH & Co. KG, isartal-invest.de, "+49 89 2153 7700", Maximilianstraße 35, München, "80539"]
    sisters_in_two_trades:
      - [A, Corvane Leasing Inc, corvane.com, 704 386 5000, 101 Tryon Plaza, Charlotte, "28255"]
      - [B, Corvane Securities Inc, corvane.com, 704 386 5000, 101 Tryon Plaza, Charlotte, "28255"]
    sisters_in_spanish:
      - [A, Almendral Seguros SA, grupoalmendral.es, "+34 963 874 200", Avenida del Puerto 58, Valencia, "46023"]
      - [B, Almendral Transportes SA, grupoalmendral.es, "+34 963 874 200", Avenida del Puerto 58, Valencia, "46023"]
    infant_and_junior_school:
      - [A, Thornleigh Infant School, thornleighschools.org.uk, 0117 903 2841, 2 Chantry Lane, Bristol, BS7 8RH]
      - [B, Thornleigh Junior School, thornleighschools.org.uk, 0117 903 2596, 2 Chantry Lane, Bristol, BS7 8RH]
    three_schools_on_a_campus:
      - [A, Cedar Hollow Primary School, cedarhollowisd.org, 254 753 6110, 900 Mustang Trail, Waco, "76708"]
      - [B, Cedar Hollow Intermediate School, cedarhollowisd.org, 254 753 6240, 900 Mustang Trail, Waco, "76708"]
      - [C, Cedar Hollow High School, cedarhollowisd.org, 254 753 6385, 900 Mustang Trail, Waco, "76708"]
    branches_named_by_district:
      - [A, Tidewater Credit Union Northside, tidewatercu.org, 757 489 2216, 8120 Granby Street, Norfolk, "23505"]
      - [B, Tidewater Credit Union Southside, tidewatercu.org, 757 545 7093, 415 Berkley Avenue, Norfolk, "23523"]
    branches_of_one_name:
      - [A, Apotheek De Linde, delinde.nl, "+31 10 413 5582", Hoogstraat 110, Rotterdam, 3011 PV]
      - [B, Apotheek De Linde, delinde.nl, "+31 10 485 9047", Dordtselaan 46, Rotterdam, 3073 GD]
    acronym_of_a_college:
      - [A, Upper Valley Community College, null, 802 295 8800, 145 Billings Farm Road, Hartford, "05001"]
      - [A, UVCC, null, 802 295 8800, 145 Billings Farm Road, Hartford, "05001"]
    acronym_with_stops:
      - [A, Greater Lansdale Transit Authority, null, 215 368 4720, 80 Depot Square, Lansdale, "19446"]
      - [A, G.L.T.A., null, 215 368 4720, 80 Depot Square, Lansdale, "19446"]

register:
  among: companies
  fields: {name: company_name, number: identifier, street: address, city: locality, postcode: postcode}
  cases:
    another_form_and_number_in_french:
      - [A, Roussillon Emballages SARL, "412806553", 9 Rue de l'Industrie, Perpignan, "66000"]
      - [B, Roussillon Emballages SAS, "830174926", 9 Rue de l'Industrie, Perpignan, "66000"]
    another_form_and_number_in_english:
      - [A, Fenwright Surveyors Ltd, "06418275", 23 Corn Exchange, Ipswich, IP1 1DH]
      - [B, Fenwright Surveyors LLP, OC391540, 23 Corn Exchange, Ipswich, IP1 1DH]

goods:
  among: products
  fields: {title: text, brand: company_name, price: number}
  cases:
    another_size:
      - [A, Fjellvind Down Parka Olive S, Fjellvind, "189.00"]
      - [B, Fjellvind Down Parka Olive XXL, Fjellvind, "189.00"]
    another_colour:
      - [A, Casaluce Ceramic Table Lamp Yellow, Casaluce, "64.50"]
      - [B, Casaluce Ceramic Table Lamp Purple, Casaluce, "64.50"]
    a_letter_after_the_model:
      - [A, Okuda Lumen T40 Projector, Okuda, "549"]
      - [B, Okuda Lumen T40i Projector, Okuda, "629"]
    a_word_after_the_model:
      - [A, Brightwell Aero 7 Headphones, Brightwell, "129"]
      - [B, Brightwell Aero 7 Max Headphones, Brightwell, "199"]
    kilograms_and_grams:
      - [A, Montebruno Espresso Beans 1kg, Montebruno, "21.90"]
      - [A, Montebruno Espresso Beans 1000 g, Montebruno, "21.90"]
    centilitres_and_millilitres:
      - [A, Valcorte Rioja Reserva 75cl, Valcorte, "14.25"]
      - [A, Valcorte Rioja Reserva 750ml, Valcorte, "14.25"]

papers:
  among: papers
  fields: {title: text, authors: text, venue: category, year: number, doi: identifier}
  cases:
    parts_of_a_study:
      - [A, "Sediment transport in tidal inlets, Part II: Field data", "R Achterberg, N Oyelaran", Coastal Studies, "2009", 10.5555/cs.2009.1173]
      - [B, "Sediment transport in tidal inlets, Part III: Models", "R Achterberg, N Oyelaran", Coastal Studies, "2009", 10.5555/cs.2009.2846]
    a_series_in_german:
      - [A, Über die Kristallstruktur seltener Borate IV, "W Hellwig, G Tamm", Mineralogische Hefte, "1998", 10.5555/mh.1998.0731]
      - [B, Über die Kristallstruktur seltener Borate VI, "W Hellwig, G Tamm", Mineralogische Hefte, "1998", 10.5555/mh.1998.5209]
