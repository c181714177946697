"""What is kept between runs: replays and scores. docs/replays.md gives the formats."""
