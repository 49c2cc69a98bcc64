"""`onefold match`: the entities that a new record would join.

The record is cleansed as a build would cleanse it. The few stored records that could link to it are looked up, and the
build's own scoring and clustering run on their entities. Nothing is stored.
"""

from onefold.results.match.answers import Answer, Match
from onefold.results.match.matcher import Matcher

__all__ = ["Answer", "Match", "Matcher"]
