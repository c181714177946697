"""Describes settings so that a screen can offer them. Everything here comes from the schemas."""
