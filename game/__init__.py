"""Quadfall. `game.api` is the one public module; every other is internal."""
