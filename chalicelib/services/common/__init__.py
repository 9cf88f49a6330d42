"""What every subject uses: the context, the keys, the calendar, the allowances and the caller's player."""
