"""The screens around the game: title, picker, settings, records, replays and help."""
