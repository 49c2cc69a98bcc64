"""One module for each kind of labelled record. generate.py lists them."""
