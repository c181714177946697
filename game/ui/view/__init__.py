"""How boards are shown: where they go, their cells, their figures, and their effects."""
