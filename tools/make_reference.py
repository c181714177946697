"""Writes the reference page and the JSON Schema from the pydantic schemas."""

from pathlib import Path

from game.config.reference import SCHEMA_NAME, json_schema, reference_page
from game.engine.storage.puzzle_schema import TABLES

DOCS = Path(__file__).resolve().parent.parent / "docs"

if __name__ == "__main__":
    (DOCS / "reference.md").write_text(reference_page(TABLES), "utf-8")
    (DOCS / SCHEMA_NAME).write_text(json_schema(), "utf-8")
