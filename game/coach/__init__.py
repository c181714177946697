"""Grades the moves of a recorded game, and says in words what was wrong with them."""
