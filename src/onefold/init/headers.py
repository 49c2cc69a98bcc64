"""What a column's name says that it holds. The words are in headers.yml."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import yaml

from onefold.declaration.field import TypeName

Sign = (
    Literal["id", "own_id", "created", "updated", "third_party", "housekeeping"]
    | Literal["unnamed", "row_number", "row_number_or_id", "export", "loader"]
    | Literal["person", "company", "site", "thing"]
)


class Meaning(NamedTuple):
    field: str
    type: TypeName


@cache
def words_of(header: str) -> str:
    """`ContactID`, `contact_id` and `Contact ID` are all `contact id`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", unicodedata.normalize("NFKC", header))
    return " ".join(re.findall(r"[^\W_]+|〒", text.replace("#", " no ").lower().replace("ё", "е")))


def meaning(field: str) -> Meaning:
    return Meaning(field, _vocabulary()["meanings"][field]["type"])


@cache
def meaning_of(header: str) -> Meaning | None:
    return next((meaning(field) for field, entry in _vocabulary()["meanings"].items() if _fits(header, entry)), None)


def says(header: str, *signs: Sign) -> bool:
    """Whether the header has one of the words that headers.yml lists for any of the signs."""
    return any(_fits(header, _vocabulary()["signs"][sign]) for sign in signs)


@cache
def _vocabulary() -> dict[str, dict[str, Any]]:
    return yaml.safe_load((files(__package__) / "headers.yml").read_text("utf-8"))


def _fits(header: str, entry: dict[str, str]) -> bool:
    templates = {"words": r"\b(?:{})(?: ?\d+)?\b", "whole": r"^(?:{})(?: ?\d)?$", "anywhere": "{}"}
    return any(
        re.search(template.format(re.sub(r",\s+", "|", entry[place]).replace(" ", " ?")), words_of(header))
        for place, template in templates.items()
        if place in entry
    )
