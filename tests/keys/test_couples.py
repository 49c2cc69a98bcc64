"""A row that names a couple has the key of the first of the two."""

import pytest
from keys.keyed import keys_of, outcomes

FULL = {
    "felix dorn": [
        "Felix & Renata Dorn", "Felix and Renata Dorn", "FELIX UND RENATA DORN", "Felix y Renata Dorn",
        "Felix/Renata Dorn", "Felix+Renata Dorn", "Mr & Mrs Felix Dorn", "Mr. and Mrs. Felix and Renata Dorn",
        "Felix Dorn & Renata Kessler", "Felix Dorn / Renata Kessler", "Felix Dorn y Maria Kessler",
        "Dorn, Felix & Renata", "Dorn, Felix y Renata", "Dorn, Mr & Mrs Felix", "Dr. Felix & Dr. Renata Dorn, PhD",
        "Felix & Renata M. Dorn", "Felix &amp; Renata & Jan Dorn", "Felix Dorn MD and Family", "Felix Dorn & Mrs Dorn",
    ],
    "felix renata": ["Felix & Renata"],
    "felix a dorn": ["Felix A. & Renata B. Dorn"],
    "john paul dorn": ["John Paul & Renata Dorn"],
    "john thomas": ["John Thomas & Mary Thomas"],
    "felix dorn jr": ["Felix Jr. & Renata Dorn", "Felix & Renata Dorn, Jr.", "Felix Dorn, Jr. & Renata"],
    "jan vanderberg": ["Jan & Els van der Berg"],
    "juan garcia lopez": ["Juan y Maria Garcia Lopez", "JUAN Y MARIA GARCIA LOPEZ"],
    "mr dorn": ["Mr & Mrs Dorn"],
    "ortega y gasset": ["Ortega y Gasset"],
    "jose ortega y gasset": ["José Ortega y Gasset", "Ortega y Gasset, José", "JOSE ORTEGA Y GASSET"],
    "artur dacosta e silva": ["Artur da Costa e Silva"],
    "joao costa e silva neto": ["João Costa e Silva Neto"],
    "jose almeida e rosa": ["José Almeida e Rosa"],
    "juan perez y gonzalez ruiz": ["Juan Pérez y González Ruiz"],
    "ana garcia lopez": ["Ana Garcia/Lopez"],
    "smith sons": ["Smith & Sons"],
    "john e thomas": ["JOHN E THOMAS", "John E Thomas"],
    "john y thomas": ["JOHN Y THOMAS", "John Y. Thomas"],
    "dorn felix": ["DORN/FELIX"],
    "ravi s o kumar": ["Ravi s/o Kumar"],
    "*placeholder*": ["N/A", "&"],
}  # fmt: skip


@pytest.mark.parametrize("key", FULL)
def test_a_full_name(key):
    assert dict(zip(FULL[key], outcomes({"type": "full_name"}, FULL[key]), strict=True)) == dict.fromkeys(
        FULL[key], key
    )


def test_a_given_name_but_not_a_family_name():
    couples = ["Felix & Renata", "Felix y Renata", "Felix/Renata", "Mr and Mrs Felix"]
    assert outcomes({"type": "given_name"}, [*couples, "Mary E Louise"]) == [*["felix"] * 4, "mary e louise"]
    assert outcomes({"type": "family_name"}, ["Ortega y Gasset", "Dorn/Kessler"]) == ["ortega y gasset", "dorn kessler"]


def test_a_source_that_puts_the_family_name_first():
    names = ["Dorn Felix & Renata", "Dorn Felix y Maria", "Felix & Renata Dorn", "DORN/FELIX", "Ortega y Gasset José"]
    found = outcomes({"type": "full_name", "format": "family_first"}, names)
    assert found == [*["felix dorn"] * 4, "jose ortega y gasset"]


def test_the_derived_parts_are_of_the_first_person():
    fields = {name: {"type": f"{name}_name"} for name in ("full", "given", "family")}
    keys = keys_of(fields, full=["Felix & Renata Dorn", None], given=[None, "Felix & Renata"], family=[None, "Dorn"])
    assert (keys["full"], keys["given"], keys["family"]) == (["felix dorn"] * 2, ["felix"] * 2, ["dorn"] * 2)
