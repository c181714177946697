"""Plain data, a file per subject. All state of all three worlds is here; systems keep none."""
