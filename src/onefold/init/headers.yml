# Patterns for a header's lower-case words, separated by commas. A space in a pattern may be absent, as in `firstname`.
# They fit as `words` of the header, as the `whole` of it, or `anywhere` in it.

# By the name of the field that they suggest. The first that fits wins: an email address is no street address.
meanings:
  latitude:
    type: latitude
    words: lat, latitude?, breitengrad, широта
    anywhere: 緯度
  longitude:
    type: longitude
    words: long?, lng, longitude?, längengrad, долгота
    anywhere: 経度
  website:
    type: domain
    words: web site, url, domain, home page, www, сайт
    whole: web (?:address)?
    anywhere: ホームページ, ウェブサイト
  email:
    type: email
    words: e? mail(?:address)?, courriel, correo, почта
    anywhere: メール, 邮箱
  fax:
    type: phone
    words: fax, факс
    anywhere: ファックス
  phone:
    type: phone
    words: \w*phone\w*, tel[eé]fon\w*, téléphone, tel, mobile?, cell, handy, тел(?:ефона?)?, мобильный
    anywhere: 電話, 携帯, 电话
  born_on:
    type: date
    words: >-
      d o b, date of birth, birth (?:date|day|dt), born(?: on)?, geburtsdatum, date de naissance, fecha de nacimiento,
      д(?:ата|ень) рождения
    anywhere: 生年月日, 誕生日
  birth_place:
    type: locality
    words: birth (?:place|city|town), (?:place|city) of birth, geburtsort, место рождения
    anywhere: 出生地
  birth_year:
    type: number
    words: birth year, year of birth, yob, год рождения
  tax_id:
    type: identifier
    words: tax (?:id|number|no|code), tin, ein, vat (?:id|number|no), inn, инн, u st id (?:nr)?, nif, cpf, cnpj, abn
    whole: vat
  national_id:
    type: identifier
    words: ssn, soc(?:ial)? sec\w*, national (?:id|insurance), nino, nhs, snils, снилс
    anywhere: マイナンバー, 個人番号
  passport:
    type: identifier
    words: passport (?:id|number|no), номер паспорта
    whole: passport, паспорт, 旅券番号
  registration:
    type: identifier
    words: (?:registration|reg|licen[cs]e) (?:id|number|no), siren, siret, ogrn, огрн
    anywhere: 法人番号
  duns: {type: identifier, words: duns}
  lei: {type: identifier, words: lei}
  npi: {type: identifier, words: npi}
  iban: {type: identifier, words: iban}
  isbn: {type: identifier, words: isbn}
  doi: {type: identifier, words: doi}
  vin: {type: identifier, words: vin}
  part_number:
    type: identifier
    words: mpn, (?:part|model) (?:number|no)
    anywhere: 型番
  sku: {type: identifier, words: "sku, артикул"}
  barcode:
    type: identifier
    words: bar code, ean, upc, gtin, штрих код
    anywhere: jan コード
  postcode:
    type: postcode
    words: zip (?:code)?, post(?:al)? code, postal, plz, postleitzahl, cep, pin code, индекс
    whole: code postal, código postal
    anywhere: 郵便番号, 〒
  name_kana:
    type: text
    whole: セイ, メイ
    anywhere: フリガナ, ふりがな, カナ, かな
  full_name:
    type: full_name
    words: full name, ф и о, фамилия имя (?:отчество)?, полное имя
    anywhere: 氏名, 姓名, お名前
  middle_name:
    type: middle_name
    words: middle (?:names?|initial), m name, patronymic, отчество
    whole: mi, middle
  first_name:
    type: given_name
    words: (?:first|given|fore|f|christian) names?, vorname, pr[eé]nom
    whole: first, given, имя, 名
  last_name:
    type: family_name
    words: (?:last|family|sur|l|maiden) name, nachname, apellidos?, nom de famille, фамилия
    whole: last, family, 姓, 名字, 苗字
  company:
    type: company_name
    words: >-
      (?:company|organi[sz]ation|org|business|firm|vendor|supplier|trading) name,
      (?:название|наименование) (?:компании|организации)
    whole: >-
      .*company, organi[sz]ation, org, employer, firma?, vendor, supplier, société, empresa, компания, организация
    anywhere: 企業名, 法人名, 商号, 社名
  house_number:
    type: address
    words: (?:house|street|building) (?:number|no|num|nr), hausnummer
    whole: дом, 番地
  city:
    type: locality
    words: city, town, suburb, locality, municipality, stadt, ort, ville, ciudad, город, населенный пункт
    anywhere: 市区町村
  country:
    type: category
    words: country, land, pays, pa[ií]s, страна
    whole: 国名?
  state:
    type: locality
    words: state, province, prefecture, region, bundesland, область, регион
    anywhere: 都道府県
  county:
    type: locality
    words: county, district, район
  address_2:
    type: address
    words: (?:address|addr|street) (?:line)? [23]
    whole: apt, apartment, suite, flat, квартира, 建物名, 住所 2
  address:
    type: address
    words: street, address (?:line)?, addr, adresse, stra(?:ss|ß)e, direcci[oó]n, calle, адрес, улица
    anywhere: 住所, 所在地, 地址
  gender:
    type: category
    words: gender, sex, geschlecht, пол
    anywhere: 性別
  brand:
    type: category
    words: brand, manufacturer, бренд, производитель
    anywhere: ブランド, メーカー
  price:
    type: number
    words: price, цена
    anywhere: 価格
  # Its values tell whether it names a person, a company or a thing.
  name:
    type: text
    whole: >-
      name, (?:customer|client|contact|account|buyer|member|patient|person|employee|student|donor) name,
      (?:display|legal|site|store|shop|product|item|billing|shipping) name, nom, nombre, customer, client, contact,
      название, наименование, клиент, 名前, 名称, 顧客名, 商品名

signs:
  id:
    words: >-
      id, \w{4}\w*id, u?uid, guid, key, pk, no, nr, num, number, \w*nummer, code, ref, reference, sku, ид, номер, код,
      идентификатор, артикул
    anywhere: 番号, コード, [^a-z]id$
  own_id:
    whole: id, uuid, guid, key, pk, (?:record|rec|row|unique) (?:id|key|no|number), ид, код, идентификатор
  # What pandas, R, Spark and Dask call an index that has no name. R's `...1` has only the word `1`.
  unnamed:
    whole: column0, unnamed 0, index level, level 0, c0, null dask index, 1
  row_number:
    whole: >-
      index, idx, x, v1, rn, row, row (?:names?|index|idx|number|num|nr|no), line (?:number|no)?, no п п, п п, lfd nr,
      行番号, 連番, 項番, 通番
  # These number the rows if they count up in the file's order. Otherwise they may be ids.
  row_number_or_id:
    whole: no, nr, num, row id, s no, s n, sr no, sl no, seq(?:uence)? (?:no|number)?
  # When, by whom or in which batch the file was made.
  export:
    whole: >-
      (?:(?:date|time|last|data|file) (?:of)? )?(?:(?:export|extract|import|download|ingest)(?:ed|ion)?|snapshot|as
      of|generated|retrieved|fetched|scraped|pulled|dump(?:ed)?|sync(?:ed)?|load(?:ed)?|batch|etl|run)(?:
      (?:at|on|by|date|time|stamp|ts|dt|utc|id|no|number|run|batch))*,
      report (?:date|time), file name, source file, (?:дата|время|номер) (?:выгрузки|экспорта), export datum
    anywhere: 出力日, 抽出日, エクスポート日, ダウンロード日, 取得日時
  # What loading tools add to each row.
  loader:
    whole: (?:airbyte|fivetran|sdc) .*, dlt (?:load)? id
  created:
    words: created, создания
    anywhere: 登録日, 作成日
  updated:
    words: updated, modified, last (?:update|change), changed, modstamp, изменения, обновления
    anywhere: 更新日
  # Somebody else's details, such as the salesperson's email.
  third_party:
    words: >-
      owner, manager, spouse, partner, parent, mother, father, guardian, emergency, kin, referr(?:er|al), agent, rep,
      assistant, assigned, by, менеджера?, ответственный
    anywhere: 担当
  # These tell of the system that holds a record, and not of whom the record is about.
  housekeeping:
    words: >-
      created, status, stage, tier, segment, source, notes?, comments?, remarks?, tags?, balance, total, amount, count,
      score, opt, consent, verified, valid, active, deleted, is, has, ip, password, utm, image, photo, avatar,
      (?:phone|mail|address) type, linked in, twitter, facebook, instagram, статус, комментарий, примечание, создания
    anywhere: 備考, 登録日, 作成日, ステータス
  # What an entity's own name says it is.
  person:
    words: persons?, people, (?:contact|patient|member|employee|student|donor|voter|user|individual|lead|guest)s?
  company:
    words: compan(?:y|ies), business(?:es)?, (?:organi[sz]ation|org|firm|vendor|supplier|site|store|merchant)s?
  site:
    words: (?:site|store|shop|outlet|venue|location|place|office|restaurant)s?, branch(?:es)?, facilit(?:y|ies)
  thing:
    words: (?:product|item|part|article|book|paper|film|movie|song|track|event)s?
    anywhere: 商品, товар
