"""Merging records into clusters under constraints. Rules, scores and passes all merge through this."""
