"""DEUCE$ at a table."""
