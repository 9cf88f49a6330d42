"""A player across all subjects: signing in, deleting, exporting and moderating."""
