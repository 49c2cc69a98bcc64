"""Survivorship: from the records of each entity to its golden record."""
