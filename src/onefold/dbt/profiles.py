"""The caches of one dbt invocation. dbt passes nothing but tables between models, so they are kept here."""

from collections import defaultdict
from functools import lru_cache

from dbt_common.invocation import get_invocation_id

from onefold.pipeline.population import ProfileCache


def profile_cache(build: str) -> ProfileCache:
    """One for each entity's keys table. The clusters stage empties it, and the next invocation drops what is left."""
    return _caches(get_invocation_id())[build]


@lru_cache(maxsize=1)
def _caches(invocation: str) -> dict[str, ProfileCache]:
    return defaultdict(ProfileCache)
