"""Tables for friends, at any game: seats, versions, the clock, sockets and totals. docs/tables.md describes them."""
