"""What SQL cannot do for rules: `similar`, `unless_different`, `one_to_one`, and applying the links."""
