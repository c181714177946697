"""A match of one board or many: the runner that ticks it, its players, and its scene."""
