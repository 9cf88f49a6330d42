"""Deathroll at a table, with a module for each format."""
