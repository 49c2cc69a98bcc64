"""The declaration: its schema, and the parser that the plan model and the command share."""
