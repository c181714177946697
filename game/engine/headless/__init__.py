"""Boards that a program plays, without a window. They carry no rules."""
