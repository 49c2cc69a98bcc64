"""Lookups: each input row enriched from its best match in a reference table."""
