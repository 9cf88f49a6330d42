"""Names of players and guilds: which are shown, and how what was typed is tidied and told apart."""
