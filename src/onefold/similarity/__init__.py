"""String similarity: the measures and the search that rules, scoring, passes and lookups share."""

from onefold.similarity.measures import (
    TOLERANCE,
    at_least,
    damerau,
    jaro_winkler,
    levenshtein,
)
from onefold.similarity.phonetic import soundex

__all__ = ["TOLERANCE", "at_least", "damerau", "jaro_winkler", "levenshtein", "soundex"]
