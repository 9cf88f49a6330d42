"""Runs against Grix, with their boards, ranks, record, par and scouts."""
