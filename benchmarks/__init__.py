"""Measurements, printed as Markdown. docs/figures.md holds the current ones."""
