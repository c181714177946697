"""Writes the reference page and the JSON Schema from the pydantic schemas."""

from pathlib import Path

from game.config.library import Library
from game.config.reference import reference_page
from game.engine.storage.puzzle_schema import TABLES
from game.engine.storage.schema_files import schema_text

DOCS = Path(__file__).resolve().parent.parent / "docs"

if __name__ == "__main__":
    (DOCS / "reference.md").write_text(reference_page(TABLES), "utf-8")
    (DOCS / "config.schema.json").write_text(
        schema_text(Library(bundled_only=True), "config"), "utf-8"
    )
