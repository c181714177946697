"""Online play. Each client plays its own board; the server replays them all, and judges."""
