"""Reads the replays of Jstris."""
