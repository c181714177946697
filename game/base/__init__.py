"""What everything else may use: paths, safe writes and translation."""
