"""One board: its simulation, its recording, and going back in time."""
