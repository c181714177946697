"""Drawing: shapes and text as instances of one quad."""
