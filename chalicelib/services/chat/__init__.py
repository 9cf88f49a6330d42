"""A table's message in a Discord channel: noting a press, drawing it, and keeping it up with the table."""
