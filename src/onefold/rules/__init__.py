"""The parts of rule matching that SQL cannot do."""
