"""Finding, loading and reloading mods."""
