"""The coach's screens. They are imported only when one is opened."""
