"""Puzzles and lessons: their files, their solutions, and the player's progress."""
