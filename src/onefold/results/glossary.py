"""The codes in a build's tables, in plain words."""

import re

REFUSALS = {
    "override": "an override says that the two sides are different",
    "parent": "one side holds the parent, or a further ancestor, of a record on the other",
    "unique": "the two sides hold different values of a unique field",
    "unless_different": "the two sides plainly differ in a field that the rule names",
    "duplicate_free": "both sides hold a record of a duplicate-free source",
    "one_to_one": "one side has another partner as well",
    "tie": "one side is linked equally well to groups that cannot merge",
    "weak_groups": "the two groups as a whole do not agree",
}
IGNORED = {
    "placeholder": "stands for no value",
    "blocklisted": "is in your blocklist",
    "failed_check": "fails its check digit or format",
    "free_mail": "is the domain of a free mail provider",
    "shared_host": "is a domain that many companies use",
    "role_mailbox": "is a mailbox that colleagues share",
    "impossible_date": "is not a day of the calendar",
    "partial_date": "has no day, or no month",
    "out_of_range": "is not on the globe",
    "rounded": "lost digits in a spreadsheet, as 7.91E+10 has",
    "masked": "has digits hidden by x or *",
    "malformed": "cannot be read as its type",
    "too_long": "is too long to be real",
    "over_shared": "is shared by too many records for a rule to link them",
}
LEVELS = {
    "same": "the same",
    "different": "different",
    "swapped": "found in a neighbouring field",
    "nickname": "a name and its nickname",
    "typo": "a slip of the keyboard apart",
    "two typos": "two slips of the keyboard apart",
    "shortened": "one is a part of the other",
    "initial": "one is the other's initial",
    "similar": "spelt much alike",
    "faintly similar": "spelt a little alike",
    "one character off": "too short to tell a slip from another name",
    "other form": "two forms of a name, as Antonio and Antonia",
    "other word": "one word is shared and another is not",
    "other label": "a number, letter or other label differs, as Fund II and Fund III",
    "same switchboard": "one line, with another extension or none",
    "same area": "the first three characters agree",
    "other domain": "one mailbox name at two domains",
    "other number": "alike but for a number",
    "only the name": "two domains, and a mailbox that only repeats the person's name",
    "reworded": "partly in other words",
    "number mistyped": "one digit of the number differs",
    "other unit": "another flat, house letter or direction",
    "same year": "one year, and one date gives no more than that",
    "within a month": "up to about a month apart",
    "within a year": "up to about a year apart",
    "rounded": "equal but for rounding",
    "next to": "no more than 1 apart",
    "respelt": "the same words, spelt another way",
    "added": "one has a further word",
    "added in front": "one has a further word at its start",
    "similar word": "one word is only similar, as Eastgate and Westgate",
    "label added": "one has a further number, country or other label",
    "exchanged": "one word stands in place of another",
    "other legal form": "two legal forms, as GmbH and AG",
    "same code": "two wordings with one model number",
    "extended": "a whole name with a word added, as a subsidiary's is",
    "cut short": "one name stops early",
}
PARTS = "given name|middle name|family name|words|sex"
"""A pattern for the parts of a field that scoring compares by themselves."""
_PART = re.compile(f"({PARTS}) (.+)")


def level_in_words(level: str) -> str:
    """For one level, or the levels of a field's parts, as in `given name nickname, family name same`."""
    return "; ".join(map(_one_level, level.split(", ")))


def _one_level(level: str) -> str:
    if found := _PART.fullmatch(level):
        return f"{found[1]}: {_one_level(found[2])}"
    if found := re.fullmatch(r"(\d+%) alike", level):
        return f"about {found[1]} of the text is shared"
    if found := re.fullmatch(r"within (\d.*)", level):
        return f"up to {found[1]} apart"
    return LEVELS.get(level, level)
