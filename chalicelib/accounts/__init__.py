"""Who is calling: signed tokens, and signing in with Discord."""
