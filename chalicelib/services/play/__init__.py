"""The transactions of play. Each passes what a run or a table has caused on to the guilds, in the same write."""
