"""`onefold serve`: the stewards' app, and `match` over HTTP."""
