"""The plan: a declaration resolved against the real tables, which every later model reads."""
