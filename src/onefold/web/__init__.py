"""Web pages about a build. So that they stay small, every query is an aggregate or has a limit."""
