"""Draws shapes and text as quads, which are rectangles that the GPU fills in."""
