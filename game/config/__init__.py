"""Reading, validating, watching and writing TOML."""
