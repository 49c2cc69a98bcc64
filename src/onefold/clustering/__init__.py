"""From links to entities."""
