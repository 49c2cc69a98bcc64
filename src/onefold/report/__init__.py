"""One HTML page about an entity's last build. Every query is an aggregate or has a limit."""
