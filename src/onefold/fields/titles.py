"""Titles and degrees around a person's name, and the sex that a title shows."""

import pyarrow as pa
import pyarrow.compute as pc

from onefold.fields.strings import holding_text, matches, replace, where

_MALE = "mr|mister|sir|monsieur|herrn?|senor|senhor|signor|dhr|meneer|г[ -]?н|господин"
_FEMALE = (
    "mrs|ms|miss|dame|madame?|mademoiselle|mme|mlle|frau|fraulein|frl|sra|srta|senora|senorita|senhora|signora"
    "|signorina|sig[ -]ra|dott[ -]ssa|mevr|mevrouw|smt|г[ -]?жа|госпожа"
)
_DOCTOR = "d?dr(?:[ -](?:med|dent|vet|univ|habil|ing|rer (?:nat|pol|soc oec)|jur|iur|theol|techn|mult))*"
_PROFESSOR = "(?:(?:em )?(?:a?o )?univ[ -])?prof|(?:priv[ -])?doz"
_ACADEMIC = f"(?:pd |di )?{_DOCTOR}|{_PROFESSOR}|dipl[ -](?:wirt[a-z]*[ -])?[a-z]+|dkfm|mmag"
_NEUTRAL = f"{_ACADEMIC}|mx|doctor|professor|rev|revd|reverend|capt|lt|sgt|dott|доктор|проф"
_ONE, _AND = f"(?:{_MALE}|{_FEMALE}|{_NEUTRAL})", "(?:and|or|und|et|y|e|en|и)"
TITLE = f"(?:{_ONE}(?: {_AND} {_ONE})?)"
"""One title, or those of a couple, among words."""
PLAIN_TITLE = "(?:mr|mrs|ms|miss|mx|dr|prof|mme|mlle|srta|гн|гжа)"
"""Titles that are never a name, unlike Herr or Dame."""

# Without their dots, Phil, Nat, Mag and Ing are names.
_FACULTY = (
    "med|dent|vet|univ|habil|ing|rer|nat|pol|soc|oec|phil|jur|iur|theol|techn|sc|scient|agr|paed|pharm|mont|art"
    r"|h\. ?c|e\. ?h|mult"
)
FACULTIES = rf"\b(d?dr|m?mag|lic|prof)\.?[ -]*(?:(?:{_FACULTY})\.[ -]*)+"
"""A title with its subjects, such as Dr. rer. nat. The group is the title."""
_DOTTED = r"(?:mag\.a|dr\.in|prof\.in)[. ]|(?:mag|ing|lic|avv|arch|drs|bakk)\.|\(fh\)"
DOTTED_TITLES = rf"(^|[,.] ?|\b(?:herrn?|frau) )(?:(?:{_DOTTED})[ -]*)+([^ ,.])"

_DEGREE = (
    r"(?:ph\.? ?d|m\.?d|d\.?d\.?s|dvm|esq|esquire|cpa|cbe|[mb]\.?sc|ll\.? ?[mb]|d\.?phil|mphil|pharm\.?d|psy\.?d|mbbs"
    r"|[mb]\.eng|bakk|facs|facp|frcs|frcp)"
)
# These are also surnames, so they need their comma.
_DEGREE_OR_NAME = r"(?:mba|mbe|obe|mph|emba)"
# These are also initials or given names, so they need another degree beside them.
_DEGREE_OR_INITIALS = r"(?:[mb]\.?a|m\.?s|r\.?n|j\.?d|mas|[mb]eng|mba|mph)"
_SURE = rf"(?:[ ,]+{_DEGREE}|, ?{_DEGREE_OR_NAME}|, ?[mb]\.?a\.?[ ,]+(?:m\.?a|mba))\.?"
SURE_DEGREES = rf"{_SURE}(?:{_SURE}|[ ,]+{_DEGREE_OR_INITIALS}\.?| ?\((?:fh|hons)\))*[ ,]*$"
"""The degrees at the end of a name, from the first that can be nothing else."""
DEGREES = rf"(?:, ?{_DEGREE_OR_INITIALS}\.?)?{SURE_DEGREES}"


def with_initials_undotted(folded: pa.Array, written: pa.Array) -> pa.Array:
    """Hide initials from `FACULTIES`: Dr. H. C. Marsh has initials, where Dr. h.c. Marsh has an honorary degree."""
    has_initials = matches(written, r"\b(?:H\. ?C|E\. ?H)\.", holding_text(written, "H."))
    return where(folded, has_initials, lambda found: replace(found, r"\b([he])\. ?([ch])\.", r"\1 \2 "))


def sex_of(titled: pa.Array) -> pa.Array:
    """`male` or `female` for names that start with titles; null where they show neither, or both."""
    male, female = (matches(titled, f"^(?:(?:{_ONE}|{_AND}) )*(?:{titles})(?: |$)") for titles in (_MALE, _FEMALE))
    return pc.if_else(male == female, pa.scalar(None, pa.string()), pc.if_else(male, "male", "female"))
