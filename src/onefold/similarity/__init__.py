"""How alike two texts are: the one home of the measures that rules, scoring, passes and lookups use."""

from onefold.similarity.measures import (
    TOLERANCE,
    at_least,
    damerau,
    jaro_winkler,
    levenshtein,
)
from onefold.similarity.phonetic import soundex

__all__ = ["TOLERANCE", "at_least", "damerau", "jaro_winkler", "levenshtein", "soundex"]
