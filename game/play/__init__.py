"""One board's simulation, its timeline, and matches of several boards."""
