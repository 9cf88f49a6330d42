"""Guilds: their members, boards, seasons, open tables and queued posts."""
