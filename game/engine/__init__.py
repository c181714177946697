"""Runs the game without a window: boards, matches, bots and stored games."""
