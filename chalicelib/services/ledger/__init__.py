"""A guild's ledger: its entries, and what they add up to."""
