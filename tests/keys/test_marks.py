"""What a key leaves out, but scoring still sees."""

import pyarrow as pa
import pytest
from entities import entity_of
from entities import keys_of as assembled
from keys.keyed import keys_of

SEXES = {
    "Mr J Thackeray": "male", "Thackeray, Mrs. J": "female", "Miss Thackeray, Jo": "female", "Ms Marsh": "female",
    "Herr Prof. Dr. med. Udo Rehberg": "male", "Frau Mag. Ute Rehberg": "female", "г-н Иван Петров": "male",
    "Jo Marsh (Mrs)": "female", "Mr and Mrs J Thackeray": "male", "Mrs. & Mr. J Thackeray": "female",
    "Dr Jo Marsh": None,
    "Dr and Mrs Ivo Marsh": None, "Mr Ivo & Mrs Una Marsh": "male", "Missy Marsh": None, "Mr Test": None,
}  # fmt: skip
FORMS = {
    "inc": ["Quillon Inc.", "Quillon, Incorporated", "Quillon Corp", "The Quillon Corporation", "SAS Quillon Inc"],
    "ltd": ["Quillon Ltd", "Quillon Limited", "Quillon Co., Ltd.", "华为有限责任公司", "บริษัท สยาม จำกัด"],
    "llc": ["Quillon L.L.C.", "LLC Quillon", "Quillon Limited Liability Company"],
    "ooo": ["ООО Ромашка", "OOO Ромашка", "Общество с ограниченной ответственностью Ромашка"],
    "kk": ["(株)ミナト", "ミナト株式会社", "Minato K.K."],
    "주식회사": ["㈜한빛", "한빛 주식회사"],
    "gmbh kg": ["Quillon GmbH & Co. KG"],
    "ltd pvt": ["Quillon Pvt. Ltd.", "Quillon Private Limited"],
    "pt tbk": ["PT Quillon Tbk", "Quillon Tbk"],
    "sa": ["Quillon S.A.", "Quillon SA de CV"],
    None: ["Quillon", "Quillon & Co", "The Quillon Company", "Limited", "Test Ltd", "Tan & Sa", "Quillon U.S.A."],
}


def marks(kind, values):
    return keys_of({"x": {"type": kind}}, x=pa.array(values))["_mark_x"]


def test_a_title_shows_the_sex():
    assert dict(zip(SEXES, marks("full_name", list(SEXES)), strict=True)) == SEXES
    assert marks("given_name", ["Mr J", None, "Mrs.", "Jo", "Dr Jo"]) == ["male", None, "female", None, None]


@pytest.mark.parametrize("form", FORMS)
def test_a_legal_form_has_one_spelling(form):
    assert marks("company_name", FORMS[form]) == [form] * len(FORMS[form])


def test_both_forms_of_a_name_share_their_mark():
    fields = {"name": {"type": "full_name"}, "first": {"type": "given_name"}, "last": {"type": "family_name"}}
    keys = keys_of(fields, name=["Mr J Marsh", None], first=[None, "Mrs J"], last=[None, "Marsh"])
    assert keys["_mark_name"] == keys["_mark_first"] == ["male", "female"]


def test_records_that_differ_in_a_mark_are_not_exact_duplicates():
    rows = [("a:1", "Mr J Thackeray"), ("a:2", "Mrs J Thackeray"), ("a:3", "MR. J. THACKERAY")]
    keys = assembled(entity_of({"name": {"type": "full_name"}}, {"a": {}}), rows)
    assert set(keys["name"].to_pylist()) == {"j thackeray"}
    assert keys["first_duplicate_key"].to_pylist() == [0, 1, 0]
