"""Boards that a program plays, without a window. No rule of the game is written here."""
