"""What is known about each type of field."""
