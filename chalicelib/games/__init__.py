"""The games that a table can hold. Each game, or format of one, is one `Game` object, and `registry.py` lists them."""
