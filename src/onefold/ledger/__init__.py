"""Lasting ids: the append-only ledger, and which entity gets which id."""
