"""Paints a match: its boards through their RENDER phase, and all else from its scene."""
