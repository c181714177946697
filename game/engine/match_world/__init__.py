"""The world of a match: its seats, its systems and its mods. It knows nothing of players."""
