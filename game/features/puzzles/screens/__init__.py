"""The puzzles' screens. They are imported only when the window needs them."""
