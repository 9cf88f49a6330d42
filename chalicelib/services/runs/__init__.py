"""Runs against Grix, with their boards, record, par and scouts."""
