"""The screens around the game: home, the Workshop, records and saved games."""
