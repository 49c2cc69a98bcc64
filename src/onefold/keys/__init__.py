"""From records to match keys."""
