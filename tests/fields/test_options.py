"""Mistakes in a field's declaration."""

import pydantic
import pytest
import yaml

from onefold.declaration.field import Field


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ("{type: identifier, check: ru.in}", "Did you mean 'ru.inn'"),
        ("{type: identifier, check: util}", "'util' is not a format"),
        ("{type: identifier, check: ../x}", "is not a format"),
        ("{type: phone, region: NO}", 'write "NO" in quotes'),
        ("{type: phone, region: {field: country, default: NO}}", 'write "NO" in quotes'),
        ("{type: phone, region: UK}", "Did you mean 'GB'"),
        ("{type: phone, region: USA}", "Did you mean 'US'"),
        ("{type: date, format: YYYY}", "not an order of dates"),
        ("{type: date, format: {crm: sometimes}}", "not an order of dates"),
        ("{type: number, format: comma}", "decimal_comma"),
        ("{type: full_name, format: {crm: surname_first}}", "family_first"),
        ("{type: email, region: US}", "applies to type phone, not email"),
        ("{check: luhn}", "applies to type identifier, not text"),
        ("{legal_forms: [Ltd]}", "applies to type company_name"),
        ("{type: phone, region: US, clean: false}", "has no effect"),
        ("{placeholders: [no]}", "put the word in quotes"),
    ],
)
def test_a_mistake_gives_one_message_with_its_cure(declared, message):
    with pytest.raises(pydantic.ValidationError) as caught:
        Field.model_validate(yaml.safe_load(declared))
    (error,) = caught.value.errors()
    assert message in error["msg"]


def test_loose_spellings_are_accepted():
    assert Field(type="phone", region="jp").region == "JP"
    assert Field(type="identifier", check="IN.pan").check == "in.pan"
    assert Field(type="identifier", check="fr.vat").check == "fr.vat"
    assert Field(placeholders=[-1, "walk in"]).placeholders == ["-1", "walk in"]
    assert Field(placeholders="walk in").placeholders == ["walk in"]
