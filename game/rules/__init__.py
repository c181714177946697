"""The schemas of rulesets and modes, and the pure functions that they choose between."""
