"""The declaration that init guesses."""

import random
from pathlib import Path

import pyarrow.csv
import pytest
import yaml

from benchmarks.generate import COMPANY_FIELDS, PEOPLE_FIELDS, companies, people
from onefold.declaration.project import parse_project
from onefold.init.draft import make_draft, source_names
from onefold.init.files import File
from onefold.init.wording import declaration, findings


@pytest.fixture
def draft(tmp_path):
    def drafted(entity="customer", **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text.replace(" / ", "\n"), "utf-8")
        return make_draft(entity, [File(tmp_path / f"{name}.csv") for name in files])

    return drafted


def parsed(draft):
    return parse_project(yaml.safe_load(declaration(draft))["vars"]).onefold_entities[draft.entity]


def types(draft):
    return {name: field.type for name, field in parsed(draft).matched.items()}


def test_headers_in_any_style_meet(draft):
    found = parsed(
        draft(
            crm="Contact ID,FirstName,Surname,E-mail,Tel. / 1,Ann,Lee,ann@x.org,020 7946 0018",
            shop="id,name,email,mobile / 1,Ann Lee,ann@x.org,+44 7400 123456",
        )
    )
    assert [source.id for source in found.sources.values()] == [["Contact ID"], ["id"]]
    assert found.sources["crm"].columns == {"first_name": ["FirstName"], "email": ["E-mail"], "phone": ["Tel."]}
    assert found.fields["name"].type == "full_name"
    assert found.fields["phone"].region == "GB"


def test_japanese_and_russian_headers_meet(draft):
    found = draft(
        jp="顧客番号,氏名,メールアドレス,電話番号,郵便番号,住所,生年月日"
        " / 1,佐藤 花子,a@x.jp,03-1234-5678,100-0001,東京都,1980/03/25",
        ru="№,ФИО,Эл. почта,Номер телефона,Индекс,Адрес,Дата рождения"
        " / 1,Иванов Иван,i@x.ru,89123456789,101000,Тверская 1,25.03.1980",
    )
    assert list(types(found).values()) == ["full_name", "email", "phone", "postcode", "address", "date"]
    assert all(len(guess.columns) == 2 for guess in found.fields)
    assert [ids.id for ids in found.record_ids.values()] == ["顧客番号", "№"]


@pytest.mark.parametrize(("generate", "wanted"), [(people, PEOPLE_FIELDS), (companies, COMPANY_FIELDS)])
def test_columns_without_names_are_known_by_their_values(tmp_path, generate, wanted):
    records = generate(1500, 1).select(list(wanted))
    pyarrow.csv.write_csv(records[:900], tmp_path / "named.csv")
    pyarrow.csv.write_csv(records[600:].rename_columns([f"f{n}" for n in range(len(wanted))]), tmp_path / "bare.csv")
    found = make_draft("customer", [File(tmp_path / "named.csv"), File(tmp_path / "bare.csv")])
    paired = {tuple(column.name for column in guess.columns): guess.type for guess in found.fields}
    assert paired == {(name, f"f{place}"): kind for place, (name, kind) in enumerate(wanted.items())}


def test_what_could_merge_strangers_is_only_carried(draft):
    found = draft(
        crm="id,full name,owner email,email opt in,account_id,created_at,last order,notes,spouse first name"
        " / 1,Ann Lee,rep@x.org,yes,A-17,2024-01-05,2024-02-01,call her after five,Bo"
        " / 2,Kim Day,rep@x.org,no,A-17,2024-01-06,2024-02-09,asked for a quote,Al"
    )
    assert types(found) == {"full_name": "full_name"}
    assert len(found.fields) == 8


def test_a_company_is_not_matched_by_its_contact(draft):
    found = draft("vendor", erp="no,first name,last name,name,web / 1,Ann,Lee,Acme,acme.com / 2,Bo,Day,Zenith,z.org")
    assert types(found) == {"name": "company_name", "web": "domain"}


@pytest.mark.parametrize(
    ("entity", "text", "kind"),
    [
        ("customer", "id,company,full name / 1,Tarn Ltd,Ann Lee / 2,Quill Inc,Kim Day", "person"),
        ("customer", "id,email,phone / 1,a@x.org,020 7946 0018 / 2,k@y.org,020 7946 0342", "person"),
        ("supplier", "id,name,street / 1,Tarn Ltd,4 Mill Lane / 2,Quill Inc,9 Quay Road", "company"),
        ("supplier_site", "id,name,street / 1,Tarn Ltd,4 Mill Lane / 2,Quill Inc,9 Quay Road", "site"),
        ("customer", "id,company,street / 1,Tarn Ltd,4 Mill Lane / 2,Quill Inc,9 Quay Road", "site"),
        ("delivery", "id,street,zip,country / 1,4 Mill Lane,97401,US / 2,9 Quay Road,02110,US", "address"),
        ("product", "id,brand,title / 1,Tarn,Kettle K2 steel / 2,Quill,Lamp L9 brass", "thing"),
    ],
)
def test_the_kind_is_written(draft, entity, text, kind):
    assert parsed(draft(entity, crm=text)).kind == kind


def test_positions_meet_and_come_from_one_record(draft):
    found = draft(
        "venue",
        maps="id,name,lat,lng / 1,Tarn Cafe,53.7996,-1.5491 / 2,Quill Bar,51.4545,-2.5879",
        guide="id,name,Address Latitude,Longitude / 1,Tarn Cafe,53°47'59\" N,1°32'57\" W",
    )
    assert types(found) == {"name": "company_name", "latitude": "latitude", "longitude": "longitude"}
    assert [len(guess.columns) for guess in found.fields] == [2, 2, 2]
    assert {parsed(found).fields[axis].group for axis in ("latitude", "longitude")} == {"position"}


@pytest.mark.parametrize("longs", [("very", "not very"), ("12", "40"), ("512.5", "733.1")])
def test_half_a_position_is_only_carried(draft, longs):
    found = draft("venue", maps="id,name,lat,long / 1,Tarn Cafe,53.7996,{} / 2,Quill Bar,51.4545,{}".format(*longs))
    assert not {"latitude", "longitude"} & set(types(found).values())


def test_repeated_headers_are_several_columns_of_one_field(draft):
    found = parsed(draft(crm="id,email,email / 1,a@x.org,b@x.org"))
    assert found.sources["crm"].columns == {"email": ["email", "email_1"]}


def test_a_house_number_joins_its_street_where_another_file_has_them_together(draft):
    found = parsed(draft(crm="id,house no,street / 1,12,Main St", shop="id,address / 1,12 Main St"))
    assert found.sources["crm"].columns["address"] == ['concat_ws(\' \', "house no", "street")']


def test_awkward_headers_make_a_valid_declaration(draft):
    found = parsed(draft(crm='id,quality,_x,no,"a: b\n# c",%,null / 1,a,b,c,d,e,f / 2,g,h,i,j,k,l'))
    assert len(found.fields) == 6
    assert found.sources["crm"].columns["a_b_no_c"] == ["a: b\n# c"]


def test_a_wide_export_keeps_the_fields_that_matter(draft):
    spare = ",".join(f"flag {n}" for n in range(40))
    found = draft(crm=f"id,{spare},email / 1,{'yes,' * 40}a@x.org")
    assert len(found.fields) == 30
    assert types(found) == {"email": "email"}
    assert "'flag 39'" in findings(found)


def test_an_ambiguous_date_is_pointed_out(draft):
    found = draft(crm="id,dob / 1,01/02/1980 / 2,03/04/1975", shop="id,dob / 1,25/03/1980 / 2,03/04/1975")
    assert "format: {crm: DD/MM/YYYY}" in " ".join(declaration(found).replace("#", "").split())
    assert "{shop:" not in declaration(found)


def test_a_totals_row_is_pointed_out(draft):
    assert "such as 'Total'" in findings(draft(crm="id,email,balance / 1,a@x.org,5 / Total,,5"))


def test_repeated_ids_with_a_timestamp_are_versions(draft):
    source = parsed(draft(crm="id,email,modified / 1,a@x.org,2024-01-01 / 1,b@x.org,2024-02-01")).sources["crm"]
    assert (source.id, source.updated_at) == (["id"], "modified")


def test_row_order_changes_no_guess(tmp_path):
    records, order = people(3000, 2).drop_columns(["entity", "source"]), list(range(3000))
    guesses = []
    for seed in (1, 2):
        random.Random(seed).shuffle(order)
        pyarrow.csv.write_csv(records.take(order), tmp_path / "crm.csv")
        found = make_draft("person", [File(tmp_path / "crm.csv")])
        guesses.append((declaration(found), [column.sample for column in found.surveys[0].columns]))
    assert guesses[0] == guesses[1]


def test_any_file_name_gives_a_source_name():
    names = ["CRM export (2).csv", "2024.csv", "顧客.csv", "Société.csv.gz", "a/shop.csv", "b/Shop.parquet"]
    assert source_names([File(Path(name)) for name in names]) == [
        "crm_export_2",
        "source_2024",
        "source_3",
        "societe",
        "shop",
        "shop_6",
    ]


def test_a_header_with_two_meanings_takes_the_narrower(draft):
    headers = "id,Last Name,Email,Email Domain,Country/Region,Address Company,Company Phone"
    found = draft(crm=f"{headers} / 1,Lee,a@acme.com,acme.com,Japan,Acme,202 555 0100")
    assert list(types(found).values()) == ["family_name", "email", "category", "company_name"]


def test_products_meet_by_title_brand_and_sku(draft):
    found = draft(
        "product",
        erp="sku,Product Name,Brand Name / A-100,Red Kettle 2L,Acme / A-101,Toaster,Zenith",
        web="id,manufacturer,title,SKU / 1,Acme,Kettle 2 litres,A-100",
    )
    assert types(found) == {"name": "text", "sku": "identifier", "brand": "category"}
    assert all(len(guess.columns) == 2 for guess in found.fields)
    assert [ids.id for ids in found.record_ids.values()] == ["sku", "id"]


@pytest.mark.parametrize(
    ("entity", "names", "kind"),
    [
        ("record", "Mary Lee / 2,John Day", "full_name"),
        ("record", "Vortex GmbH / 2,Zenith Ltd", "company_name"),
        ("record", "Vortex / 2,Northern Lighting Works", "company_name"),
        ("record", "Kettle K200 2L / 2,Toaster T4", "text"),
        ("product", "Kettle / 2,Toaster", "text"),
        ("patient", "Xu / 2,Adaeze Nwosu", "full_name"),
    ],
)
def test_a_column_called_name_is_judged_by_its_values_and_the_entity(draft, entity, names, kind):
    assert types(draft(entity, crm=f"id,name / 1,{names}")) == {"name": kind}
