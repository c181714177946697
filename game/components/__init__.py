"""Plain data, a file per subject. All of a game's state is here; systems keep none."""
