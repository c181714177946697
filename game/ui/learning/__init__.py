"""The screens that teach: lessons, puzzles, and the review of a game."""
