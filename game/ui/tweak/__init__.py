"""The Tweak panel, which stands beside any screen and edits config.toml."""
